from pathlib import Path

from tests.support import page_in, text_of, write

MARKS = {"en": "Not yet translated", "tr": "Henüz çevrilmedi"}


def front(title, *lines):
    return "\n".join(["---", f"title: {title}", *lines, "---", "", ""])


def edit(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    write(path, text.replace(old, new))


def append(path, text):
    write(path, Path(path).read_text(encoding="utf-8") + text)


def sections(language="en", folder="out"):
    return page_in(folder).select(f"section.edition[lang={language}]")


def shown(language="en", folder="out"):
    """Each section's words, less the contents."""
    found = sections(language, folder)
    for contents in (nav for section in found for nav in section.select("nav")):
        contents.decompose()
    return [text_of(section) for section in found]


def marked(language="en", folder="out"):
    """The indexes of the sections that have a mark."""
    return [n for n, text in enumerate(shown(language, folder)) if MARKS[language] in text]


def language_of(words, language="en", folder="out"):
    """The `lang` in force where the edition first has these words, outside its contents."""
    for section in sections(language, folder):
        for text in section.find_all(string=lambda text: words in text):
            if not text.find_parent("nav"):
                return text.find_parent(lang=True)["lang"]
    raise AssertionError(f"{words!r} is not in the edition")
