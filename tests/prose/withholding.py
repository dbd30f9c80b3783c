"""What the tests of withholding share."""

import re

from tests.support import edition_text, page_in, unpacked

KEY = ["--key", "key"]


def exercise(body="Ask.", name="a"):
    return f"::: {{#exr-{name}}}\n{body}\n:::\n\n"


def question(body, settings="", name="a"):
    return f"::: {{#exr-{name} {settings}}}\n{body}\n:::\n\n"


def solution(body="So.", given=".solution"):
    return f"::: {{{given}}}\n{body}\n:::\n\n"


def has_zebra(folder):
    return any(re.search(rb"(?i)zebra", data) for data in unpacked(folder))


def text_in(folder="out", language="en"):
    return edition_text(page_in(folder), language)


def assert_withheld(done):
    assert done.err == ""
    assert not has_zebra("out")
    assert has_zebra("key")


def assert_stops(done, said, line=None):
    assert done.status in (1, 2)
    assert said in done.err
    if line:
        assert f".md:{line}: " in done.err
