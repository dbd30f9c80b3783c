"""What several test files need besides fixtures."""

import base64
import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader

ROOT = Path(__file__).parents[1]
GOLDEN = ROOT / "tests" / "golden"
COMMAND = [sys.executable, str(ROOT / "build.py")]
METRICS = ("token", "entity", "document", "overlap")
# Each means something to HTML, Jinja, matplotlib, Markdown or a format string.
AWKWARD_NAMES = ("<script>", "{{ 7*7 }}", "$x$", "a|b", "_base", "*x*", "&amp;", "`{0}`", "[a](b)")


class Run(NamedTuple):
    status: int
    out: str
    err: str


def run_process(*words, cwd=None, **environment):
    """The program as users run it, with its workers and signal handlers."""
    done = subprocess.run(
        [*COMMAND, *map(str, words)], capture_output=True, cwd=cwd, env=os.environ | environment
    )
    return Run(done.returncode, done.stdout.decode(), done.stderr.decode())


def lacking(tool):
    if os.environ.get("OLCUT_REQUIRE_TOOLS"):
        pytest.fail(f"{tool} is required here")
    pytest.skip(f"{tool} is not installed")


def quarto_or_skip():
    """Return Quarto's path. The one from conda-forge starts only in its active environment."""
    program = shutil.which("quarto")
    if not program or subprocess.run([program, "--version"], capture_output=True).returncode:
        pytest.skip("Quarto is not installed, or does not start")
    return program


def write(path, content):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def conll(tags, separator="\t"):
    """A file for tags such as `B-PER O | O`, in which `|` parts documents."""
    lines = ["" if tag == "|" else f"w{n}{separator}{tag}" for n, tag in enumerate(tags.split())]
    return "\n".join(lines) + "\n"


def jsonl(*records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def results_in(folder="out"):
    return json.loads((Path(folder) / "results.json").read_bytes())


def files_in(folder):
    """All but the manifest, which follows from them."""
    paths = (p for p in Path(folder).rglob("*") if p.is_file() and p.name != ".olcut-files")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def page_in(folder="out"):
    return BeautifulSoup((Path(folder) / "index.html").read_bytes(), "html.parser")


def text_of(*elements):
    return " ".join(" ".join(element.get_text() for element in elements).split())


def edition_text(page, language):
    return text_of(*page.select(f"section[lang={language}]"))


def table_rows(page, name):
    return [[text_of(cell) for cell in row.select("th, td")] for row in page.select(f"#{name} tr")]


def pdf_pages(folder="out"):
    return [page.extract_text() for page in PdfReader(Path(folder) / "report.pdf").pages]


def pdf_text(folder="out"):
    return " ".join(" ".join(pdf_pages(folder)).split())


def unpacked(folder):
    """Every byte: the files, their data URIs, and the PDF's streams, text and attachments."""
    for path in (path for path in Path(folder).rglob("*") if path.is_file()):
        data = path.read_bytes()
        if path.suffix == ".pdf":
            reader = PdfReader(path)
            for number in range(1, reader.trailer["/Size"]):
                part = reader.get_object(number)
                yield part.get_data() if hasattr(part, "get_data") else repr(part).encode()
            text = " ".join(page.extract_text() for page in reader.pages)
            yield " ".join(text.split()).encode()
        else:
            yield from map(base64.b64decode, re.findall(rb"base64,([\w+/=]+)", data))
            yield re.sub(rb'base64,[\w+/=]+| d="[^"]*"', b"", data)


def cell(code, **options):
    lines = "".join(f"#| {name.replace('_', '-')}: {value}\n" for name, value in options.items())
    return f"```{{python}}\n{lines}{code}\n```\n"


def spoken(page, language="en"):
    drawings = page.select(f"section[lang={language}] svg.maths[role=img]")
    return [svg["aria-label"] for svg in drawings]


def eventually(condition):
    """Waits for an event. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found
