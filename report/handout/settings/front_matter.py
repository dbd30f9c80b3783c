"""Parting a file's YAML blocks from its prose. As in Quarto, a block may stand further down."""

import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from report.handout.settings.execution import SETTING_KEYS
from report.handout.settings.fields import MAX_YAML_CHARACTERS, in_lower_case, read_fields
from report.handout.settings.metadata import METADATA_KEYS
from report.handout.stretches import NOT_PROSE
from report.support.errors import InputError
from report.support.places import Place
from report.support.text import quoted
from report.support.yaml_data import Fields, read_yaml, with_plain_spaces

MAX_LATER_BLOCKS = 1_000

_RULE_END = r"[^\S\n]*+$"
# A licence or an editor's settings may stand above it, in a comment.
_OPENING = re.compile(r"(?>\s+|<!--.*?-->|\{#\s.*?#\})*+---[^\S\n]*\n", re.DOTALL)
_CLOSING = re.compile(rf"^(?:---|\.\.\.){_RULE_END}", re.MULTILINE)
# A rule has an empty line below it, and a block has not.
_LATER_OPENING = re.compile(rf"^---{_RULE_END}\n(?!{_RULE_END})", re.MULTILINE)
_KEY = re.compile(r"""^["']?(\w[\w. -]{0,60}?)["']?[^\S\n]*:(?=\s)""", re.MULTILINE)
_NAME = re.compile(r"[a-z][a-z0-9_-]*")

_NEXT = re.compile(rf"(?P<block>{_LATER_OPENING.pattern}) | {NOT_PROSE}", re.MULTILINE | re.VERBOSE)


class Parts(NamedTuple):
    fields: Fields
    prose: str  # with blank lines in place of the blocks, so that each line keeps its number


class _Block(NamedTuple):
    start: int
    end: int
    yaml: str
    place: Place  # of its first line of dashes


def split_front_matter(text: str, file: str, *, is_included: bool = False) -> Parts:
    fields, kept, done = Fields(), list[str](), 0
    opening = _OPENING.match(text)
    # An included file may as well begin with a rule, which parts two slides.
    if opening and (not is_included or _begins_with_key(text[opening.end() :])):
        place = Place(file, text.count("\n", 0, opening.end()))
        if not (closing := _CLOSING.search(text, opening.end())):
            cause = "the front matter is never closed."
            raise InputError(f"{place}: {cause} End it with a line of ---.")
        fields = _read(_Block(0, closing.end(), text[opening.end() : closing.start()], place))
        kept.append("\n" * text.count("\n", 0, closing.end()))
        done = closing.end()
    characters = 0
    for block in _later_blocks(text, done, file):
        characters += len(block.yaml)
        if characters > MAX_YAML_CHARACTERS:
            limit = f"{MAX_YAML_CHARACTERS:,} characters"
            raise InputError(f"{block.place}: the YAML is longer than the limit of {limit}.")
        later = _read(block)
        require_no_conflict(fields, later)
        fields = fields.merged(later)
        kept += [text[done : block.start], "\n" * text.count("\n", block.start, block.end)]
        done = block.end
    return Parts(fields, "".join(kept) + text[done:])


def _read(block: _Block) -> Fields:
    fields = read_fields(block.yaml, block.place.file, block.place.line)
    return in_lower_case(fields, (*METADATA_KEYS, *SETTING_KEYS))


def _later_blocks(text: str, position: int, file: str) -> Iterator[_Block]:
    if not _LATER_OPENING.search(text, position):
        return
    count, counted, place = 0, 0, Place(file, 1)
    while found := _NEXT.search(text, position):
        position = found.end()
        if not found["block"]:
            continue
        if not (closing := _CLOSING.search(text, position)):
            return
        place, counted = place.below(text.count("\n", counted, found.start())), found.start()
        yaml = with_plain_spaces(text[position : closing.start()])
        block = _Block(found.start(), closing.end(), yaml, place)
        above = text[text.rfind("\n", 0, max(block.start - 1, 0)) + 1 : block.start].strip()
        if not _begins_with_key(block.yaml):
            continue
        if (count := count + 1) > MAX_LATER_BLOCKS:
            raise InputError(f"{place}: more YAML blocks than the limit of {MAX_LATER_BLOCKS:,}.")
        if _is_metadata(block, may_underline=bool(above) and not above.startswith(("#", ":::"))):
            position = block.end
            yield block


def _begins_with_key(yaml: str) -> bool:
    lines = [line for line in yaml.split("\n") if not line.startswith("#")]
    return bool(_KEY.match(textwrap.dedent("\n".join(lines)).lstrip("\n")))


def _is_metadata(block: _Block, *, may_underline: bool) -> bool:
    """Tell settings from a table, or from a rule and then a heading that is underlined."""
    keys = _KEY.findall(textwrap.dedent(block.yaml))
    has_settings = any(key in SETTING_KEYS for key in keys)
    # Even if it is not valid: a slip in it must stop the build, and not leave the code shown.
    if "execute" in keys or re.search(r"^(?:echo|eval|include):\s+false", block.yaml, re.MULTILINE):
        return True
    try:
        is_mapping = isinstance(read_yaml(block.yaml, block.place.file), Fields)
    except InputError:
        return False
    if not is_mapping or (may_underline and not has_settings):
        return False
    if has_settings or any(key in METADATA_KEYS for key in keys):
        return True
    # `Note: read this` between two rules is a heading in Markdown, and dropped by Quarto.
    if not block.place.file.lower().endswith(".qmd"):
        return False
    if all(map(_NAME.fullmatch, keys)):
        return True
    raise InputError(
        f"{block.place}: Quarto takes this block for settings and hides it, but {quoted(keys[0])} "
        "looks like text. To show it, leave an empty line below the ---; to hide it, put it in "
        "<!-- -->."
    )


def require_no_conflict(earlier: Fields, later: Fields) -> None:
    """Refuse a later block that would replace the author's text, or publish the solutions."""
    for key in ("title", "subtitle", "author", "date", "abstract", "lang"):
        if key in later and earlier.get(key, later[key]) != later[key]:
            place, first = later.places[key], earlier.places[key]
            raise InputError(f"{place}: `{key}` is on {first.seen_from(place)} too. Keep one.")
    if later.get("solutions", "withheld") not in ("withheld", earlier.get("solutions")):
        raise InputError(
            f"{later.places['solutions']}: `solutions` holds for the whole file. "
            "Move it into the front matter at the top."
        )
