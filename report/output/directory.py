"""The labels of a course's handouts, joined: what each reference to another handout comes to."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote

from report.language.formats import Language
from report.output.plan import Plan
from report.prose.labels import (
    ANY_TARGET,
    AUTOMATIC_NAME,
    NumberedLabel,
    anchor_in,
    in_language,
    name_for_fragment,
    worded,
)
from report.prose.page import unknown
from report.render.edition import Edition
from report.render.references import OpenAddress, OpenWords, References, with_names_for_marks
from report.support.text import quoted, suggestion

_ONLY_IN_SOLUTION = "What a solution holds can be named only inside one."


class Unanswered(Exception):
    """What is asked for may be in a handout that was not built."""


class Asker(NamedTuple):
    handout: str
    language: str  # of its edition
    sees_key: bool  # whether it may refer to solutions and drafts


class _Target(NamedTuple):
    handout: str
    edition: Edition
    name: str


class Directory:
    """One student's handouts, by the names that they give. A mistake raises `ValueError`."""

    def __init__(self, plan: Plan, handouts: Mapping[str, Sequence[Edition]]) -> None:
        """Take each built handout's editions: the students', or a draft's key."""
        self._plan, self._handouts = plan, handouts
        self._owners: dict[str, dict[str, None]] = defaultdict(dict)
        for handout, editions in handouts.items():
            for own in (edition.whole_references for edition in editions):
                for name in (*own.labels, *own.slugs):
                    if not AUTOMATIC_NAME.fullmatch(name):
                        self._owners[name][handout] = None

    def words(self, asker: Asker, item: OpenWords) -> str:
        handout, edition, name = self._find(asker, item.name)
        language = Language(item.language)
        label = in_language(edition.whole_references.labels[name], language)
        words = with_names_for_marks(worded(label, item.wording, language))
        is_title = name == edition.sections[0].id
        if handout == asker.handout or is_title or self._names_its_chapter(handout, label):
            return words
        titles = {e.language: e.title for e in self._handouts[handout]}
        return f"{with_names_for_marks(titles.get(item.language, edition.title))}, {words}"

    def address(self, asker: Asker, item: OpenAddress) -> str:
        target = self._find_in(asker, item) if item.handout else self._find(asker, item.name)
        language = target.edition.language
        fragment = anchor_in(language, target.name) if target.name else language
        return f"../{quote(target.handout)}/index.html#{quote(fragment)}"

    def _names_its_chapter(self, handout: str, label: str) -> bool:
        """Whether a label is enough to find its target in a book, as Figure 3.2 is."""
        chapter = self._plan.handouts[handout].chapter
        if not chapter or not chapter.number or not isinstance(label, NumberedLabel):
            return False
        number = label.partition("\xa0")[2]
        return bool(re.match(rf"[SÇ]?{re.escape(chapter.number)}(?:\.|\Z)", number))

    def _find(self, asker: Asker, name: str) -> _Target:
        """Return the one target of a name: the asker's own, else a published one, else the key's.

        So a key has the students' numbers, whatever names its solutions and drafts repeat.
        """
        owners = list(self._owners.get(name, ()))
        own = [handout for handout in owners if handout == asker.handout]
        for handouts, by_slug in ((own, False), (owners, False), (owners, True)):
            for sees_key in (False, True):
                found = [
                    target
                    for handout in handouts
                    if (target := self._named(handout, asker.language, name, by_slug, sees_key))
                ]
                if found and sees_key and not asker.sees_key:
                    raise ValueError(self._withheld(found[0].handout, name))
                if len(found) > 1:
                    raise ValueError(_ambiguous(name, found))
                if found:
                    return found[0]
        raise self._not_found(asker, name)

    def _named(
        self, handout: str, language: str, name: str, by_slug: bool, sees_key: bool
    ) -> _Target | None:
        if self._plan.handouts[handout].is_draft and not sees_key:
            return None
        for edition in self._editions(handout, language):
            own = _references(edition, sees_key)
            if (meant := own.slugs.get(name, "") if by_slug else name) in own.labels:
                return _Target(handout, edition, meant)
        return None

    def _find_in(self, asker: Asker, item: OpenAddress) -> _Target:
        """Return the target of a link that names its handout."""
        if self._plan.handouts[item.handout].is_draft and not asker.sees_key:
            raise ValueError(f"{item.handout} is a draft, so students could not follow this link.")
        if item.handout not in self._handouts:
            raise Unanswered
        editions = self._editions(item.handout, item.language or asker.language)
        if not item.name:
            return _Target(item.handout, editions[0], "")
        for sees_key in (False, True):
            for edition in editions:
                own = _references(edition, sees_key)
                if name := name_for_fragment(item.name, own.labels, own.slugs):
                    if sees_key and not asker.sees_key:
                        raise ValueError(self._withheld(item.handout, item.name))
                    return _Target(item.handout, edition, name)
        own = _references(editions[0], asker.sees_key)
        cause = f"{item.handout} has nothing named {quoted(item.name)} for this link to lead to."
        raise ValueError(cause + suggestion(item.name, [*own.labels, *own.slugs]))

    def _editions(self, handout: str, language: str) -> list[Edition]:
        """Return a handout's editions, with the one in this language first."""
        return sorted(self._handouts[handout], key=lambda edition: edition.language != language)

    def _withheld(self, handout: str, name: str) -> str:
        if self._plan.handouts[handout].is_draft:
            return f"{quoted(name)} is in {handout}, a draft, so students could not follow this."
        cause = f"{handout} has nothing named {quoted(name)} for this link to lead to."
        return f"{cause} {_ONLY_IN_SOLUTION}"

    def _not_found(self, asker: Asker, name: str) -> Exception:
        assert self._plan.names_given is not None
        for handout, entry in self._plan.handouts.items():
            if handout not in self._handouts and self._plan.names_given.of(handout).has(name):
                if entry.is_draft and not asker.sees_key:
                    return ValueError(self._withheld(handout, name))
                return Unanswered()
        return ValueError(unknown(ANY_TARGET, name, self._owners))


def _references(edition: Edition, sees_key: bool) -> References:
    return edition.whole_references if sees_key else edition.references


def _ambiguous(name: str, targets: Iterable[_Target]) -> str:
    *others, last = (target.edition.file for target in targets)
    return (
        f"{quoted(name)} is ambiguous: {', '.join(others)} and {last} each have that name. "
        "Rename all but one, or link to the file, as in [words](file.qmd#name)."
    )
