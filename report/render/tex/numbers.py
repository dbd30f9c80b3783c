"""`numbers.tex`: numbers and claims under keys that a paper can type."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from report.render.tex.text import tex_comment
from report.support.resources import TEMPLATES

# TeX has room for about five million characters of names, and a paper needs some of its own.
_MOST_CHARACTERS = 3_500_000
# TeX would act on these, drop them or double them. The last is what their own spelling begins with.
_UNTYPABLE = re.compile(
    r"[\\{}\x00-\x1f\x7f-\x9f\ud800-\udfff]|[^\S ]|^ | $|(?<=([ #^]))\1|U(?=\+[0-9A-F]{4})"
)
_TWO_READINGS = "this key has two readings. Put a name that has a slash in braces, as in {a/b}/c"
_SAME_NAMES = "two numbers have this key. Rename the system or the metric"


class Entry(NamedTuple):
    """A number, or a claim. If it has a `refusal`, using it is an error that gives that reason."""

    path: tuple[str, ...]  # the parts of its key
    number: str = ""  # in English, and perhaps after < or =
    refusal: str = ""  # plain words, with no user's text
    is_claim: bool = False


def numbers_file(entries: Iterable[Entry], codes: Sequence[str], note: str) -> bytes:
    """Return the file. With one language it has that one's decimal sign, and else the paper's.

    Entries come in the order of their importance, since the last may find no room.
    """
    kept, is_whole = _within_limit(entries)
    lines = list(_definitions(kept))
    if not is_whole:
        note += " TeX has no room for all the keys, so the last comparisons are left out."
    sign = codes[0] if len(codes) == 1 else "babel"
    digest = hashlib.sha256("\n".join([sign, *lines]).encode()).hexdigest()[:16]
    macros = (TEMPLATES / "tex" / "numbers.tex").read_text("utf-8")
    parts = [tex_comment(note), macros, rf"\report{{{digest}}}{{{sign}}}", *lines, r"\endgroup"]
    return ("\n".join(parts) + "\n").encode()


def _within_limit(entries: Iterable[Entry]) -> tuple[list[Entry], bool]:
    """Return the first entries that TeX has room for, and whether they are all."""
    kept: list[Entry] = []
    size = 0
    for entry in entries:
        characters = len(
            "/".join([*entry.path, entry.number, entry.refusal]).encode(errors="replace")
        )
        has_two_keys = any("/" in part for part in entry.path)
        size += 2 * characters if has_two_keys else characters
        if size > _MOST_CHARACTERS:
            return kept, False
        kept.append(entry)
    return kept, True


def _definitions(entries: Sequence[Entry]) -> Iterator[str]:
    """Yield a line for each key. One that could stand for two entries stands for neither.

    A name with a slash is in braces, which may be left out where that has only one reading.
    """
    paths = [list(map(_typed, entry.path)) for entry in entries]
    exact = ["/".join(f"{{{part}}}" if "/" in part else part for part in path) for path in paths]
    short = ["/".join(path) for path in paths]
    kinds = [entry.is_claim for entry in entries]
    exact_uses, short_uses = (Counter(zip(keys, kinds, strict=True)) for keys in (exact, short))
    for entry, key, bare in zip(entries, exact, short, strict=True):
        is_shared = exact_uses[key, entry.is_claim] > 1
        yield _line(key, entry._replace(refusal=_SAME_NAMES) if is_shared else entry)
        if (bare, entry.is_claim) not in exact_uses:
            is_shared = short_uses[bare, entry.is_claim] > 1
            yield _line(bare, entry._replace(refusal=_TWO_READINGS) if is_shared else entry)


def _typed(name: str) -> str:
    """Return a name as a key has it. No two names are spelt alike."""
    text = unicodedata.normalize("NFC", name)
    spelt = _UNTYPABLE.sub(lambda found: f"U+{ord(found[0]):04X}", text)
    return re.sub("[%#]", r"\\\g<0>", spelt)


def _line(key: str, entry: Entry) -> str:
    if entry.refusal:
        command = "fails" if entry.is_claim else "lacks"
        return rf"\{command}{{{key}}}{{{entry.refusal}}}"
    if entry.is_claim:
        return rf"\holds{{{key}}}"
    number = entry.number.replace("−", "-").replace(" ", "")
    return rf"\is{{{key}}}{{{number}}}"
