"""Jinja reads the source first, so what is not meant for it is hidden or taken out beforehand."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import NamedTuple

from report.handout.cells import CodeCell, read_cell
from report.prose.cells.notebook import IN_SOLUTION
from report.prose.maths import tex
from report.prose.page import Page
from report.prose.read.inline import jinja_expression, with_val_commands
from report.prose.read.pieces import FORMULA_GROUPS, PIECE
from report.prose.read.unread import unread_cell, unread_syntax
from report.prose.slots import ALT_MARK, BRACE_MARK, Formula
from report.prose.syntax.divs import is_hidden, kind_of, paired_divs
from report.prose.syntax.markdown import block_tokens
from report.prose.syntax.tokens import attributes_of

MAX_FORMULA_CHARACTERS = 20_000
MAX_FORMULAS = 20_000

_LONE_VALUE = re.compile(r"\{\{ [^{}]* \}\}")
_OTHER_INLINE_CODE = re.compile(r"\{(?:r|julia|ojs)\} .+|r [A-Za-z][\w.]*(?:[($\[].*)?")
_CELL = re.compile(r"\{([^.#{][^}]*)\}.*")
_LINE_START = re.compile(r"(?:[ \t>]|[-+*] |\(?\w{1,3}[.)] |\{%.*?%\}|<center>)*+")
_LINE_END = re.compile(r"[ \t.,;]*(?:\{%.*?%\}|</center>|<br ?/?>|\\)*[ \t]*$", re.MULTILINE)


@dataclass
class Protected:
    """The source for Jinja, line for line, and what was taken out of it."""

    text: str = ""
    formulas: list[Formula] = field(default_factory=list)
    cells: list[CodeCell] = field(default_factory=list)
    unread: list[tuple[int, str]] = field(default_factory=list)


class _CodeBlock(NamedTuple):
    start: int
    end: int
    info: str
    code: str


def protect(page: Page, text: str) -> Protected:
    return _Scanner(page).protected(text) if page.is_pandoc else Protected(text)


class _Scanner:
    def __init__(self, page: Page) -> None:
        assert page.source.metadata
        self._page, self._metadata, self._found = page, page.source.metadata, Protected()
        self._macros = tex.Macros(self._metadata.macros)
        self._hidden: set[int] = set()  # lines
        self._in_solutions: set[int] = set()

    def protected(self, text: str) -> Protected:
        rows = text.split("\n")
        tokens = block_tokens(self._page, rows)
        for start, end in paired_divs(tokens)[0]:
            first, last = (tokens[index].map or [0] for index in (start, end))
            given, lines = tokens[start].meta["attributes"], range(first[0] + 1, last[0] + 2)
            if is_hidden(given):
                self._hidden.update(lines)
            elif kind_of(given) == "solution":
                self._in_solutions.update(lines)
        offsets = [0, *accumulate(len(row) + 1 for row in rows)]
        blocks = [
            _CodeBlock(offsets[t.map[0]], offsets[t.map[1]] - 1, t.info.strip(), t.content)
            for t in tokens
            # Tags may be indented for the eye alone.
            if t.map
            and (t.type == "fence" or (t.type == "code_block" and t.content.lstrip()[:2] != "{%"))
        ]
        edges = sorted({offsets[row] for t in tokens if t.type == "inline" for row in t.map or ()})
        self._found.text, prose = self._scan(text, 1, blocks, edges)
        self._found.unread += unread_syntax(prose)
        self._found.unread = [found for found in self._found.unread if found[0] not in self._hidden]
        return self._found

    def _scan(
        self, text: str, line: int, blocks: Sequence[_CodeBlock] = (), edges: Sequence[int] = ()
    ) -> tuple[str, str]:
        """The text for Jinja; and the prose and tags alone, for finding what is not read."""
        output, prose, done = [], [], 0
        waiting, match = list(reversed(blocks)), _next_piece(text, 0, edges)
        while done < len(text):
            match = match if not match or match.start() >= done else _next_piece(text, done, edges)
            while waiting and waiting[-1].start < done:  # it lay in a comment or a formula
                waiting.pop()
            start, end = match.span() if match else (len(text), len(text))
            block = waiting.pop() if waiting and waiting[-1].start <= start else None
            if block:
                start, end = block.start, block.end
            elif match and match["definition"]:
                end = next(tex.groups(tex.DEFINITION, text, start), (match, end))[1]
            for row in re.findall(r"[^\n]*\n|[^\n]+", text[done:start]):
                output.append(_lines_of(row) if line in self._hidden else row)
                line += row.endswith("\n")
            piece, cells = text[start:end], len(self._found.cells)
            if block:
                replacement = self._block(block, piece, line)
            else:
                replacement = self._piece(match, piece, line) if match else ""
            # A hidden block's cells still run, and its macros still count.
            is_shown = line not in self._hidden or len(self._found.cells) > cells
            output.append(replacement if is_shown else _lines_of(piece))
            is_tag = match and not block and match["tag"]
            prose += [text[done:start], piece if is_tag else "\0" + "\n\0" * piece.count("\n")]
            line, done = line + piece.count("\n"), end
        return "".join(output), "".join(prose)

    def _piece(self, match: re.Match[str], piece: str, line: int) -> str:
        if match["comment"] and "-->" not in piece:
            self._found.unread.append((line, "this comment is never closed. End it with -->."))
        if match["definition"]:
            self._macros.read(piece)
        if match["comment"] or match["layout"] or match["definition"]:
            return _lines_of(piece)
        if code := match["code"]:
            if inline := re.fullmatch(r"\{python\}\s(.+)", code, re.DOTALL):
                return f"{{{{ {jinja_expression(inline[1])} }}}}"
            if _OTHER_INLINE_CODE.fullmatch(code):
                self._found.unread.append(
                    (line, "only Python runs. For a value, write {{ name }}.")
                )
            return piece if _LONE_VALUE.fullmatch(code) else _literal(piece)
        kind = next((kind for kind in FORMULA_GROUPS if match[kind] is not None), None)
        if kind:
            return self._formula(match, kind, line)
        return _literal(piece) if match["escape"] else piece

    def _formula(self, match: re.Match[str], kind: str, line: int) -> str:
        body, text, formulas = match[kind], match.string, self._found.formulas
        if len(body) > MAX_FORMULA_CHARACTERS:
            limit = f"{MAX_FORMULA_CHARACTERS:,} characters"
            raise self._page.mistake(line, f"the formula is longer than the limit of {limit}.")
        if len(formulas) == MAX_FORMULAS:
            raise self._page.mistake(line, f"more formulas than the limit of {MAX_FORMULAS:,}.")
        before = text[text.rfind("\n", 0, match.start()) + 1 : match.start()]
        if "\n" in body and (
            depth := before[: len(before) - len(before.lstrip(" \t>"))].count(">")
        ):
            body = re.sub(rf"\n(?:[ \t]*>){{1,{depth}}}", "\n", body)
        if re.search(r"\{\{ [A-Za-z_][\w.]*(?: \|[^{}]*)? \}\}", body):
            self._page.warn(
                line, "{{ … }} in a formula is only braces. For a value, write \\val{…}."
            )
        source, expressions = self._macros.read(with_val_commands(body))
        if not source.strip():
            return _lines_of(match[0])
        name = attributes_of(match["attributes"] or "").name
        display = kind in ("environment", "square")
        if kind == "display":
            is_alone = _LINE_START.fullmatch(before) and _LINE_END.match(text, match.end())
            display = bool(is_alone or name or re.search(r"\n|\\(?:label|tag)\b", body))
        formulas.append(Formula(match[0], source, line, display, name))
        values = "".join(f", ({' '.join(expression.split())})" for expression in expressions)
        padding = "\n" * match[0].count("\n")
        return f"{{{{ _formula({len(formulas) - 1}{values}){padding} }}}}"

    def _block(self, block: _CodeBlock, piece: str, line: int) -> str:
        if not (braced := _CELL.fullmatch(block.info)):
            return _literal(piece)
        if braced[1].strip() != "python":
            self._found.unread.append((line, unread_cell(braced[1])))
            return _lines_of(piece)
        page = self._page
        path = str(page.folder.path / page.source.name)
        cell = read_cell(
            block.code, path, page.edition.file, line, self._metadata.execute, page.warn
        )
        if line in self._in_solutions:
            cell = replace(cell, options={**cell.options, IN_SOLUTION: True})
        if line in self._hidden:
            cell = replace(cell, options={**cell.options, "include": False})
        self._found.cells.append(cell)
        scanned = [self._scan(text, line) for text in cell.prose()]
        words = ALT_MARK.join(words for words, _ in scanned)
        prose = "\n".join(prose for _, prose in scanned)
        self._found.unread += [(line, message) for _, message in unread_syntax(prose)]
        index, padding = len(self._found.cells) - 1, "\n" * piece.count("\n")
        call = f"{{% call _output({index}) %}}{words}{{% endcall{padding} %}}"
        return f"{re.split('[`~]', piece)[0]}{{{{ _cell({index}) }}}}{call}"


def _next_piece(text: str, start: int, edges: Sequence[int]) -> re.Match[str] | None:
    """A code span ends within its block: a backtick with no partner there is only a sign."""
    while (match := PIECE.search(text, start)) and match["code"]:
        if bisect_right(edges, match.start()) == bisect_right(edges, match.end() - 1):
            break
        start = match.end("ticks")
    return match


def _literal(text: str) -> str:
    return text.replace("{", "{" + BRACE_MARK)


def _lines_of(text: str) -> str:
    """Shows nothing, and keeps the numbers of the lines below."""
    return "{# " + "\n" * text.count("\n") + " #}"
