import pytest


@pytest.fixture
def build_course(olcut):
    """Builds the course `c`, or a part of it."""

    def build(*options, source="c", formats="html"):
        return olcut("build", source, "--format", formats, "--quiet", *options)

    return build
