"""What the front matter of an included file does to the page that includes it."""

from collections.abc import Callable, Iterable

from report.handout.settings.fields import truth
from report.support.places import Place
from report.support.yaml_data import Fields

_TITLE_BLOCK = ("title", "subtitle", "author", "authors", "date", "abstract", "institute", "logo")
# No other file may publish a page's solutions, or deny its language.
_ONLY_THE_PAGES = ("solutions", "lang")
_HIDING_WHEN_OFF = ("echo", "eval", "include", "output", "warning", "enabled", "execute")


def with_included_fields(
    own: Fields, included: Iterable[tuple[Fields, bool]], warn: Callable[[Place, str], None]
) -> Fields:
    """Return a page's front matter with its included files', each with whether it is at the top.

    The page's own settings win, unless the other file's hide more. A file further down gives no
    title, since it may lie in a hidden block.
    """
    for fields, is_at_top in included:
        taken = Fields()
        for key, value in fields.items():
            is_title = key in _TITLE_BLOCK
            if key not in _ONLY_THE_PAGES and (not is_title or (is_at_top and key not in own)):
                taken.put(key, value, fields.places[key])
            elif is_title and own.get(key) != value:
                warn(fields.places[key], f"this file is included, so its `{key}` is left out.")
        own = _merged(own, taken)
    return own


def _merged(own: Fields, other: Fields) -> Fields:
    both = other.merged(own)
    for key in own.keys() & other.keys():
        mine, theirs = own[key], other[key]
        if isinstance(mine, Fields) and isinstance(theirs, Fields):
            both[key] = _merged(mine, theirs)
        elif isinstance(mine, list) and isinstance(theirs, list):
            both[key] = mine + [item for item in theirs if item not in mine]
        elif _hides(key, theirs) or (isinstance(theirs, Fields) and not _hides(key, mine)):
            both.put(key, theirs, other.places[key])
    return both


def _hides(key: str, value: object) -> bool:
    if key == "draft":
        return truth(value) is True
    return key in _HIDING_WHEN_OFF and truth(value) is False
