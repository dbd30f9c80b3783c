"""Following a page of the manual from top to bottom, as a reader would."""

import re
import shlex
import subprocess

from markdown_it import MarkdownIt

from tests.support import run_process, write

FILE_INTRODUCTION = re.compile(r"`(\S+)`,? (?:now )?holds:$")
GIT = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]


def run_commands(block, folder):
    """Run each `$` line, which must succeed and print the lines that stand below it."""
    for entry in block.split("$ ")[1:]:
        command, *printed = entry.splitlines()
        program, *words = shlex.split(command)
        if program == "git":
            subprocess.run([*GIT, *words], cwd=folder, check=True, capture_output=True)
            continue
        assert program == "olcut"
        done = run_process(*words, cwd=folder)
        assert done.status == 0, done.err
        assert set(printed) <= set(done.out.splitlines())


def follow(text, folder):
    """Write each file that the text shows, and run each of its commands."""
    paragraph = ""
    for token in MarkdownIt().parse(text):
        if token.type == "inline":
            paragraph = token.content
        elif token.info == "console":
            run_commands(token.content, folder)
        elif token.type == "fence":
            write(folder / FILE_INTRODUCTION.search(paragraph)[1], token.content)
    return folder
