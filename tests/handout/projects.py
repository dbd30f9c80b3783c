"""Small Quarto projects, and what a build of one shows."""

from pathlib import Path

from tests.support import page_in, results_in, text_of, unpacked, write


def project(settings, *pages, root="p", **texts):
    """Write `_quarto.yml` and a page for each path, titled with that path."""
    write(f"{root}/_quarto.yml", settings)
    for path in pages:
        write(f"{root}/{path}", f"---\ntitle: '{path}'\n---\n\nText.\n")
    for name, text in texts.items():
        write(f"{root}/{name}.qmd", text)


def build(olcut, *options, source="p", formats="html"):
    done = olcut("build", source, "--format", formats, *options)
    assert done.status == 0, done.err
    return done


def refusal(olcut, *options, source="p"):
    done = olcut("build", source, "--format", "html", *options)
    assert done.status == 2, done
    assert not Path("out").exists()
    return done.err


def names(folder="out"):
    """Return the handouts' folders, in the order of the index."""
    links = page_in(folder).select("section.edition")[0].select(".course a:not(.pdf)")
    found = [link["href"].partition("/")[0] for link in links]
    assert len(found) == len(results_in(folder)["handouts"])
    return found


def outline(language="en"):
    """Return the index's lines. A part's begins with #."""
    lines = page_in().select(f"section[lang={language}] :is(h2.part, ol.course li)")
    return [("# " if line.name == "h2" else "") + text_of(line) for line in lines]


def is_published(word, folder="out"):
    return any(word.encode() in data for data in unpacked(folder))
