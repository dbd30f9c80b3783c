"""Sharing each exercise's points among its answers. Where they cannot add up, the build stops."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from markdown_it.token import Token

from report.prose.page import Page
from report.render.exercise import Exercise
from report.support.places import Place


def share_points(page: Page) -> None:
    """Give each answer its points. Work that only the lecturer can judge becomes an open answer."""
    if page.edition.withholds and page.withholds_solutions:
        # The answers are gone, and an exercise's points may be their sum.
        known = page.env["points_in_key"]
        page.edition.exercises = [replace(e, points=known[e.name]) for e in page.edition.exercises]
        return
    pairs = list(zip(page.edition.exercises, exercise_openings(page), strict=True))
    shared = [_with_points(page, exercise, opening.meta["place"]) for exercise, opening in pairs]
    page.edition.exercises = shared
    if page.edition.points is None:
        return
    page.refuse_all(_counted_twice(page))
    for index, opening in enumerate(exercise_openings(page)):
        _warn_of_other_typed_points(page, shared[index], opening)
        if (exercise := shared[index]).points is None and exercise.answers:
            cause = "this exercise has no points, as others have, so its answers count for nothing."
            page.warn(opening.meta["place"], f"{cause} Give it some, or write points=0.")
            answers = (replace(answer, points=Fraction(0)) for answer in exercise.answers)
            shared[index] = replace(exercise, answers=tuple(answers))


def note_points_in_key(page: Page, key: Page) -> None:
    """Tell a parsed page what each exercise came to be worth, for the students' edition."""
    page.env["points_in_key"] = {own.name: own.points for own in key.edition.exercises}


def exercise_openings(page: Page) -> list[Token]:
    """Return the openings of the exercises, in the order of the edition's records."""
    return [t for t in page.tokens if t.type == "box_open" and t.meta["kind"] == "exercise"]


def _with_points(page: Page, exercise: Exercise, place: Place) -> Exercise:
    given = [answer.points for answer in exercise.answers if answer.points is not None]
    sharers = len(exercise.answers) - len(given)
    if exercise.points is None:
        if given and sharers:
            cause = "only some of this exercise's answers have points."
            raise page.mistake(place, f"{cause} Give the exercise its total, as in points=10.")
        return replace(exercise, points=sum(given, Fraction())) if given else exercise
    left, unanswered = exercise.points - sum(given), exercise.unanswered_parts
    answers = list(exercise.answers)
    if left > 0 and not sharers and (unanswered or not answers):
        parts = unanswered if answers else [""]
        answers += map(exercise.open_answer, parts)
        sharers = len(parts)
    elif left < 0 or (left > 0 and not sharers):
        raise page.mistake(
            place,
            f"this exercise has {_written(exercise.points)} points, but its answers have "
            f"{_written(sum(given, Fraction()))}. Make them agree.",
        )
    elif sharers and exercise.points and not left:
        page.warn(place, "no points are left for an answer of this exercise that has none given.")
    elif unanswered and exercise.points:
        page.warn(
            place,
            f"the part {unanswered[0]} has no {{% answer %}}, so it is worth no points. To leave "
            "it some, for you to mark, give the other answers theirs: {% answer mean, points=4 %}.",
        )
    share = left / (sharers or 1)
    answers = [replace(own, points=share) if own.points is None else own for own in answers]
    return replace(exercise, answers=exercise.in_order(answers))


def _warn_of_other_typed_points(page: Page, exercise: Exercise, opening: Token) -> None:
    """Warn of a part that tells the students other points than it is marked out of."""
    for part, typed, place in opening.meta.get("typed_points", ()):
        within = (own for own in exercise.answers if f"{own.part}.".startswith(f"{part}."))
        shares = [own.points for own in within if own.points is not None]
        if shares and round(worth := sum(shares, Fraction()), 2) != typed:
            page.warn(
                place,
                f"this part says {_written(typed)} points, but is marked out of {_written(worth)}. "
                f"Give its answer those: {{% answer mean, points={_written(typed)} %}}.",
            )


def _counted_twice(page: Page) -> Iterator[tuple[Place, str]]:
    """Yield each exercise whose points the sheet's total would have twice, or in the key alone."""
    records = iter(page.edition.exercises)
    counted: list[bool] = []  # for each open box, whether nothing inside it may have points
    for token in page.tokens:
        if token.type == "box_close":
            counted.pop()
        elif token.type == "box_open":
            has_points = token.meta["kind"] == "exercise" and next(records).points is not None
            if has_points and any(counted):
                cause = "this exercise has points, and lies in a solution or in another that has."
                yield token.meta["place"], f"{cause} Move it out, or make it a part: (a)."
            counted.append(has_points or token.meta["kind"] == "solution")


def _written(points: Fraction) -> str:
    return f"{float(points):g}"
