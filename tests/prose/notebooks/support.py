"""Small notebooks, and what their readers are shown."""

import base64
import io
import json
from pathlib import Path

from bs4 import BeautifulSoup
from PIL import Image

from tests.support import write


def markdown(source, *tags, **more):
    metadata = {"tags": list(tags), **more.pop("metadata", {})}
    lines = source.splitlines(keepends=True)
    return {"cell_type": "markdown", "metadata": metadata, "source": lines, **more}


def raw(source, **metadata):
    return {"cell_type": "raw", "metadata": metadata, "source": source}


def code(source, *outputs, tags=(), **metadata):
    cell = markdown(source, *tags, metadata=metadata)
    return cell | {"cell_type": "code", "execution_count": 1, "outputs": list(outputs)}


def stream(text, name="stdout"):
    return {"output_type": "stream", "name": name, "text": text}


def display(**forms):
    kinds = {
        "plain": "text/plain",
        "html": "text/html",
        "markdown": "text/markdown",
        "latex": "text/latex",
        "png": "image/png",
        "svg": "image/svg+xml",
    }
    data = {kinds.get(name, name): form for name, form in forms.items()}
    return {"output_type": "display_data", "metadata": {}, "data": data}


def png(colour="red", side=4):
    Image.new("RGB", (side, side), colour).save(file := io.BytesIO(), "PNG", compress_level=0)
    return base64.b64encode(file.getvalue()).decode()


def save(path, *cells, **metadata):
    data = {"cells": list(cells), "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return write(path, json.dumps(data, indent=1))


def build(olcut, *cells, options=(), **metadata):
    """Build `n.ipynb`, whose first cell is its title."""
    save("n.ipynb", markdown("# Title"), *cells, **metadata)
    return olcut("build", "n.ipynb", "--format", "html", *options)


def page(folder="out"):
    html = Path(folder, "index.html").read_text(encoding="utf-8")
    return BeautifulSoup(html, "html.parser").main


def shown(olcut, *cells, options=(), **metadata):
    done = build(olcut, *cells, options=options, **metadata)
    assert done.status == 0, done.err
    return page()


def all_files(folder="out"):
    # A key holds a workbook, which is no text.
    files = filter(Path.is_file, Path(folder).rglob("*"))
    return "".join(path.read_text("utf-8", errors="replace") for path in files)
