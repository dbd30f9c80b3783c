"""Each file in fixtures/ is prose. Beside it is its HTML, or the message that refuses it."""

from pathlib import Path

import pytest

from tests.snapshot import assert_snapshot
from tests.support import page_in, write

FIXTURES = Path(__file__).with_name("fixtures")


@pytest.mark.parametrize("prose", sorted(FIXTURES.glob("*.md")), ids=lambda path: path.stem)
def test_prose_gives_its_html(olcut, prose):
    language = "tr" if prose.stem.endswith("-tr") else "en"
    for path in (FIXTURES / "folder").glob("*.*"):
        write(f"h/{path.name}", path.read_bytes())
    write(f"h/{language}.md", prose.read_bytes())
    done = olcut("build", "h", "--format", "html")
    if prose.stem.startswith("refused-"):
        assert done.status == 2
        assert_snapshot(prose.with_suffix(".txt"), done.err)
        return
    assert done.status == 0
    assert done.err == ""
    sections = page_in().select("section.edition")
    for drawing in (svg for section in sections for svg in section.select("svg")):
        drawing.clear()
    for tools in (part for section in sections for part in section.select(".tools")):
        tools.decompose()
    html = "".join(section.decode_contents() for section in sections)
    lines = [line for line in html.split("\n") if line]
    assert_snapshot(prose.with_suffix(".html"), "\n".join(lines) + "\n")
