"""Two languages must withhold the same. Otherwise a student only has to read the other one."""

from collections import Counter
from collections.abc import Iterator, Sequence

from report.prose.checks.coverage import Finding
from report.prose.checks.edges import published_in_one
from report.prose.page import Page
from report.prose.read.secrets import has_solutions
from report.prose.slots import Exhibit
from report.render.exercise import Answer
from report.support.errors import BuildError
from report.support.places import Place

_IN_BOTH = "Put it in ::: {.solution} in both languages, or in neither."


def require_same_setting(pages: Sequence[Page]) -> None:
    """Refuse `solutions: shown` in one language only."""
    showing = [page for page in pages if not page.withholds_solutions]
    withholding = [page for page in pages if page.withholds_solutions]
    if showing and withholding and any(has_solutions(page.segments) for page in pages):
        raise BuildError(
            f"{showing[0].start}: this language has `solutions: shown`, but "
            f"{withholding[0].edition.file} withholds them. Set it in both, or in neither."
        )


def require_same_edges(first: Page, second: Page) -> None:
    """Of the parsed pages: what one withholds may not begin later or end sooner in the other."""
    _refuse([*_tick_differences(first, second), *published_in_one(first, second)])


def require_same_shown(first: Page, second: Page) -> None:
    """Of the students' editions: a table, figure or value that one withholds, none may show."""
    ones, others = _shown(first), _shown(second)
    for page, shown, also in ((first, ones, others), (second, others, ones)):
        page.refuse_all(
            (place, f"{what} is shown here, but withheld in the other language. {_IN_BOTH}")
            for what, place in shown.items()
            if what not in also
        )


def require_same_answers(first: Page, second: Page) -> None:
    """Of the key's editions, since answers.csv is written from one of them."""
    answers = [
        [(own.name, answer) for own in page.edition.exercises for answer in own.answers]
        for page in (first, second)
    ]
    # The Turkish alphabet letters its parts otherwise after (c).
    by_part = len({frozenset(answer.part for _, answer in each) for each in answers}) == 1
    ones, others = (
        Counter(
            (
                name,
                answer.part.rstrip(".0123456789") if by_part else "",
                _number_of(answer),
                answer.tolerance,
                answer.points,
            )
            for name, answer in each
        )
        for each in answers
    )
    _refuse(
        [
            (
                page.start,
                f"the exercise {exercise} has an answer here that it lacks in "
                f"{other.edition.file}. Give it the same {{% answer %}} tags in both, "
                "with the same digits, tolerance and points.",
            )
            for page, other, lone in (
                (first, second, ones - others),
                (second, first, others - ones),
            )
            for exercise, *_ in lone
        ]
    )


def require_same_numbers(first: Page, second: Page) -> None:
    """Of an exam's keys: a form's column such as `1d` must mean one answer in both languages."""
    if first.edition.points is None:
        return
    ones, others = (
        {answer.number: answer for own in page.edition.exercises for answer in own.answers}
        for page in (first, second)
    )
    names = [[own.name for own in page.edition.exercises] for page in (first, second)]
    if names[0] != names[1]:
        cause = f"the questions have another order here than in {second.edition.file}."
        _refuse([(first.start, f"{cause} A number must mean the same question in both.")])
    lettered_apart = ones.keys() != others.keys()
    _refuse(
        [
            (
                first.start,
                f"the answer {number} is another here than in {second.edition.file}. Give the "
                "answers the same order and the same letters in both, with (d) after (c).",
            )
            for number, one in ones.items()
            if (other := others.get(number))
            and (
                _number_of(one) != _number_of(other)
                or (lettered_apart and list(ones).index(number) != list(others).index(number))
            )
        ]
    )


def _number_of(answer: Answer) -> float | None:
    """Return an answer's value, unless it is text, which each language has its own of."""
    return None if isinstance(answer.value, str) else answer.value


def _refuse(mistakes: Sequence[Finding]) -> None:
    if mistakes:
        lines = dict.fromkeys(f"{place}: {message}" for place, message in mistakes)
        remedy = "Nothing was written. Make the two languages agree, or build one with --lang."
        raise BuildError("\n".join([*lines, remedy]))


def _shown(page: Page) -> dict[str, Place]:
    shown: dict[str, Place] = {}
    for line in page.lines:
        for content in (page.slots[index] for index in page.slots.indexes(line.text)):
            if isinstance(content, Exhibit) and content.parts is None:
                shown.setdefault(f'the {content.kind} "{content.name}"', line.place)
        for printed in page.slots.numbers(line.text):
            shown.setdefault(f"the number {printed.number:.12g}", line.place)
    return shown


def _tick_differences(first: Page, second: Page) -> Iterator[Finding]:
    ones, others = ([t for t in page.tokens if "is_ticked" in t.meta] for page in (first, second))
    for one, other in zip(ones, others, strict=False):
        if one.meta["is_ticked"] != other.meta["is_ticked"]:
            ticked, blank = (one, other) if one.meta["is_ticked"] else (other, one)
            yield ticked.meta["place"], f"this choice is ticked, but not at {blank.meta['place']}."
            return
        numbers = one.meta.get("numbers"), other.meta.get("numbers")
        if all(numbers) and numbers[0] != numbers[1]:
            cause = f"this choice has other values than the one at {other.meta['place']}."
            yield one.meta["place"], f"{cause} List the choices in the same order in both."
            return
    for lone in [*ones[len(others) :], *others[len(ones) :]][:1]:
        yield lone.meta["place"], "the other language's exercises have fewer choices up to here."
