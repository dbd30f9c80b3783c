"""Writing a small course for a test, and reading its links."""

import json

from tests.support import page_in, text_of, write


def figure(name):
    return f"::: {{#{name}}}\nA picture.\n\nIts caption.\n:::\n"


def solution(text):
    return f"::: {{.solution}}\n{text}\n:::\n"


def course(book=False, **handouts):
    """Write a course `c`. A handout is a file's text, or a text for each language."""
    for name, prose in handouts.items():
        files = {f"{name}.md": prose}
        if isinstance(prose, dict):
            files = {f"{name}/{code}.md": text for code, text in prose.items()}
        for file, text in files.items():
            write(f"c/{file}", text + "\n")
    listed = [name if isinstance(p, dict) else f"{name}.md" for name, p in handouts.items()]
    write("c/course.yml", f"title: C\nbook: {book}\nhandouts: {json.dumps(listed)}\n")


def links(folder, language="en"):
    found = page_in(folder).select(f"section[lang={language}] p:not(.course-name) > a")
    return [(text_of(link), link["href"]) for link in found]
