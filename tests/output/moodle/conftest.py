import pytest

from tests.output.moodle.reading import questions_in


@pytest.fixture
def question(notes):
    """Builds one sheet for Moodle, and returns its question."""

    def build(prose, language="en", front=""):
        done = notes(**{language: prose}, front=front, formats="moodle", options=["--key", "key"])
        assert done.status == 0, done.err
        (only,) = questions_in(language)
        only.warnings = done.err
        return only

    return build
