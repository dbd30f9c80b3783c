import pytest

from tests.prose.translation.support import front
from tests.support import write


@pytest.fixture
def in_step(olcut):
    """Writes a folder `h` in both languages, with Turkish as the source, and records it."""

    def record(tr, en, settings="", values="", folder="h"):
        write(f"{folder}/tr.md", front("Birinci hafta", settings) + tr + "\n")
        write(f"{folder}/en.md", front("Week one", settings) + en + "\n")
        if values:
            write(f"{folder}/handout.py", f"from olcut import *\nhandout = Handout({values})")
        done = olcut("translate", folder, "--from", "tr")
        assert done.status == 0, done.err
        assert done.out.endswith("is up to date.\n"), done.out

    return record


@pytest.fixture
def build(olcut):
    """Builds `h`, which must succeed, and returns the warnings."""

    def run(*options, source="h", formats="html"):
        done = olcut("build", source, "--format", formats, "--quiet", *options)
        assert done.status == 0, done.err
        return done.err

    return run
