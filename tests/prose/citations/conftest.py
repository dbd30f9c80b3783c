import pytest

from tests.support import page_in, text_of, write


@pytest.fixture
def cite(notes):
    """Builds English prose with the bibliography `a.bib`, and returns the run."""

    def build(bibliography, prose="@k", front=""):
        write("h/a.bib", bibliography)
        return notes(prose, front=f"bibliography: a.bib\n{front}")

    return build


@pytest.fixture
def entry(cite):
    """Returns how the list sets an entry with these BibTeX fields."""

    def build(fields, kind="book", above=""):
        assert cite(f"{above}@{kind}{{k, {fields}}}").err == ""
        return text_of(*page_in().select(".reference"))

    return build
