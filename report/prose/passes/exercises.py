"""Which exercise each solution belongs to. Where that has two readings, the build stops."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from markdown_it.token import Token

from report.prose.page import Page
from report.prose.passes.solutions import words_in
from report.prose.syntax.divs import MADE_SOLUTION, NUMBERED
from report.support.places import Place
from report.support.text import quoted

_NEW_MATTER = ("heading_open", "list_item_open", "paragraph_open")


@dataclass
class _Solution:
    opening: Token
    title: Token
    exercise: Token | None
    is_tied: bool  # to its exercise by a name, and not by where it stands
    holder: Token | None  # the exercise that it lies in
    has_answers: bool = False

    @property
    def name(self) -> str:
        name: str = self.opening.meta["name"]
        return name if name.startswith("sol-") else ""


def tie_solutions(page: Page) -> None:
    """Tell each token the opening of the exercise that it lies in or helps to solve, if any."""
    exercises = {t.meta["name"]: t for t in page.tokens if t.meta.get("kind") == "exercise"}
    solutions: list[_Solution] = []
    opened: list[Token] = []
    above: Token | None = None  # a closed exercise, until something that may be a new question
    for index, token in enumerate(page.tokens):
        exercise = opened[-1].meta["exercise"] if opened else None
        kind = token.meta["kind"] if token.type == "box_open" else ""
        is_new = kind in NUMBERED or token.type in _NEW_MATTER
        if above and is_new and len(token.meta.get("boxes", ())) <= len(above.meta["boxes"]):
            above = None
        if kind == "exercise":
            exercise = token
        elif kind == "solution":
            title, holder = page.tokens[index + 1], exercise
            namesake = _named_exercise(token, title, exercises)
            is_inner = "solution" in token.meta.get("boxes", ())
            exercise = namesake or (holder if is_inner else above or holder)
            if not is_inner and token.meta["attributes"].pairs != MADE_SOLUTION.pairs:
                solutions.append(_Solution(token, title, exercise, bool(namesake), holder))
        elif solutions and "solution" in token.meta.get("boxes", ()):
            slots = page.slots.indexes(token.content)
            solutions[-1].has_answers |= any(slot in page.slots.answers for slot in slots)
        token.meta["exercise"] = exercise
        if kind:
            opened.append(token)
        elif token.type == "box_close" and (box := opened.pop()).meta["kind"] == "exercise":
            above = box
    page.refuse_all(_doubts(page, solutions, list(exercises.values())))


def exercise_name(exercise: Token) -> str:
    """Return the name that an exercise was given, or else its number."""
    return str(exercise.meta["attributes"].name or exercise_number(exercise))


def exercise_number(exercise: Token) -> str:
    return str(exercise.meta["label"].rpartition("\xa0")[2])


def _named_exercise(opening: Token, title: Token, exercises: dict[str, Token]) -> Token | None:
    """Return the exercise of `sol-mean` or `sol-mean-b`, or the one that a title refers to."""
    name = opening.meta["name"]
    stem = name.removeprefix("sol-") if name.startswith("sol-") else ""
    if f"exr-{stem}" in exercises:
        return exercises[f"exr-{stem}"]
    whole = "exr-" + re.sub(r"-(?:[a-z]|[0-9]+)$", "", stem)
    # Beside `exr-mean-a`, a `sol-mean-b` is a slip and no part of `exr-mean`.
    if whole in exercises and not any(other.startswith(f"{whole}-") for other in exercises):
        return exercises[whole]
    references = (word.content for word in title.children or () if word.type == "reference")
    return next((exercises[name] for name in references if name in exercises), None)


def _doubts(
    page: Page, solutions: Sequence[_Solution], exercises: Sequence[Token]
) -> Iterator[tuple[Place, str]]:
    order = {id(exercise): number for number, exercise in enumerate(exercises)}
    solved = {id(solution.exercise) for solution in solutions}
    unsolved = [exercise for exercise in exercises if id(exercise) not in solved]
    for before, solution in zip([None, *solutions], solutions, strict=False):
        own, holder, place = solution.exercise, solution.holder, solution.opening.meta["place"]
        if own is None:
            continue
        if solution.is_tied:
            if holder and holder is not own and holder.meta["exercise"] is holder:
                yield place, _two_readings(place, own, holder, "Rename it, or move it.")
            continue
        remedy = "Put it inside its exercise, or name it {#sol-name} for {#exr-name}."
        waiting = [other for other in unsolved if order[id(other)] < order[id(own)]]
        if meant := _meant_exercise(solution, exercises):
            cause = f"there is no exercise for {quoted(solution.name)}."
            yield place, f"{cause} Did you mean 'sol-{meant}', for exr-{meant}?"
        elif holder is own:
            continue
        elif other := _numbered_in_title(page, solution, waiting):
            yield place, _two_readings(place, other, own, remedy)
        elif solution.name and solution.has_answers and waiting:
            yield place, _two_readings(place, waiting[-1], own, remedy)
        elif before and before.exercise is own and not solution.name:
            is_bare = not solution.title.children and before.holder is not own
            if waiting and (solution.has_answers or before.holder is not own):
                yield place, _two_readings(place, waiting[-1], own, remedy)
            elif is_bare and solution.has_answers:
                cause = f"this is a second solution below the exercise {exercise_name(own)}."
                yield place, f"{cause} Join it to the first, or else give it its own. {remedy}"


def _meant_exercise(solution: _Solution, exercises: Sequence[Token]) -> str:
    """Return the name, less its prefix, that a solution's is a slip for."""
    names = [exercise.meta["attributes"].name.removeprefix("exr-") for exercise in exercises]
    stem = solution.name.removeprefix("sol-")
    close = get_close_matches(stem, list(filter(None, names)), 1, cutoff=0.65) if stem else []
    return close[0] if close else ""


def _numbered_in_title(page: Page, solution: _Solution, others: Sequence[Token]) -> Token | None:
    number = re.search(r"[0-9]+", words_in(page, solution.title).partition(":")[0])
    return next((other for other in others if number and exercise_number(other) == number[0]), None)


def _two_readings(place: Place, one: Token, other: Token, remedy: str) -> str:
    first, second = (
        f"{exercise_name(e)}, on {e.meta['place'].seen_from(place)}" for e in (one, other)
    )
    return f"this solution may belong to the exercise {first}, or to {second}. {remedy}"
