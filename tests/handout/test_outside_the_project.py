"""What a page may take from outside its project: an image that it names, and no variables."""

import base64
import io
from pathlib import Path

import pytest
from PIL import Image

from tests.support import page_in, write


def picture(path, width):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Image.new("L", (width, 1)).save(path)


def build(olcut, prose, marker="_quarto.yml"):
    write(f"top/c/{marker}", "")
    write("top/c/w/a.qmd", f"# A\n\n{prose}\n")
    return olcut("build", "top/c/w/a.qmd", "--format", "html", "--out", "out")


def shown_width():
    data = base64.b64decode(page_in().select_one("main img")["src"].partition(",")[2])
    return Image.open(io.BytesIO(data)).width


def test_an_image_may_be_named_outside_but_no_other_file_passes_for_one(olcut):
    picture("top/a.png", 3)
    assert build(olcut, "![](../../a.png)").err == ""
    assert shown_width() == 3
    write("top/a.png", "zebra")
    assert "is no PNG" in build(olcut, "![](../../a.png)").err


def test_a_path_from_the_root_starts_at_the_project(olcut):
    picture("top/c/img/a.png", 1)
    picture("top/c/w/img/a.png", 2)
    assert build(olcut, "![](/img/a.png)").err == ""
    assert shown_width() == 1


@pytest.mark.parametrize("marker", ["_quarto.yml", ".git"])
def test_a_path_from_the_root_is_not_looked_for_above_the_project(olcut, marker):
    picture("top/img/a.png", 3)
    assert "there is no file /img/a.png" in build(olcut, "![](/img/a.png)", marker).err


@pytest.mark.parametrize(("home", "status"), [("top", 2), ("top/c/data", 0)])
def test_the_variables_may_be_a_link_only_within_the_project(olcut, home, status):
    write(f"{home}/values.yml", "a: zebra")
    Path("top/c").mkdir(exist_ok=True)
    Path("top/c/_variables.yml").symlink_to(Path(f"{home}/values.yml").absolute())
    done = build(olcut, "{{< var a >}}")
    assert done.status == status
    assert ("_variables.yml: this is a link to a file outside" in done.err) == bool(status)
