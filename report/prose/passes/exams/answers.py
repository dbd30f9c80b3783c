"""Filing each answer and each list of choices under its exercise and its part, such as (a)."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from itertools import count

from markdown_it.token import Token

from report.language.rounding import half_a_unit
from report.prose.labels import anchor
from report.prose.page import Page
from report.prose.passes.exams.letters import letter_of
from report.prose.passes.exercises import exercise_name, exercise_number
from report.prose.slots import SLOT
from report.prose.syntax.markers import Marker, count_of_item
from report.prose.syntax.tokens import plain_text
from report.render.exercise import Answer, Choice, Exercise, answer_number

# A slot, or a part's letter that opens no list item: `(b)`, `**b)**`, `Part b`.
_SLOT_OR_LETTER = re.compile(
    rf"{SLOT.pattern}|(?<![^\s*_])\(?(?P<letter>[a-zç])\)|\b[Pp]art (?P<named>[a-z])\b"
    r"|(?<=\*\*)(?P<dotted>[a-zç])\.(?=\*\*)"
)
_TYPED_POINTS = re.compile(r"[(\[]([0-9]+(?:[.,][0-9]+)?) ?(?i:points?|pts?|marks?|puan|p)\.?[)\]]")
_BOLD_LETTER = re.compile(r"^\*\*\(?([a-zç])[.)](?:\*\*| )", re.MULTILINE)


@dataclass
class _Exercise:
    opening: Token
    answers: list[Answer] = field(default_factory=list)
    asked: list[str] = field(default_factory=list)  # the parts that its question lists
    unsolved: list[str] = field(default_factory=list)  # those asked since its latest solution
    answered: set[str] = field(default_factory=set)
    letter: str = ""  # of the part that its solution's text has come to
    last_words: str = ""  # of its question so far
    statements: list[str] = field(default_factory=list)  # such as I and II, which are no parts
    right: dict[str, list[Token]] = field(default_factory=dict)  # each part's ticked choices


def record_answers(page: Page) -> None:
    """Give the edition its exercises. No two answers of one have the same part."""
    openings = (token for token in page.tokens if token.meta.get("kind") == "exercise")
    exercises = {id(opening): _Exercise(opening) for opening in openings}
    for index, (token, items) in enumerate(_with_items(page.tokens)):
        opening, is_solution = token.meta.get("exercise"), "solution" in token.meta.get("boxes", ())
        if not opening or not is_solution:
            _require_no_answer(page, token)
        if not opening:
            continue
        exercise = exercises[id(opening)]
        # A list that holds the exercise numbers the exercises, and not their parts.
        counts = [item.meta["count"] for item in items if item.meta.get("exercise") is opening]
        if token.type == "list_item_open":
            exercise.letter = ""
            if not is_solution and "count" in token.meta:
                exercise.asked.append(".".join(counts))
                exercise.unsolved.append(".".join(counts))
        elif "choices" in token.meta:
            _file_choices(exercise, ".".join(counts), _items_at(page.tokens, index))
        elif token.meta.get("kind") == "solution" and not is_solution:
            # One that follows a single part, without being indented under it, solves that part.
            if len(exercise.unsolved) == 1 and not counts:
                exercise.letter = exercise.unsolved[0]
            exercise.unsolved = []
        elif is_solution:
            for part, slot in _answers_in(page, token, exercise, counts):
                exercise.answers.append(_answer(page, token, part, slot))
                _warn_if_choice_is_repeated(page, token, exercise)
        elif token.type == "inline":
            exercise.last_words = plain_text(token) if counts else ""
            if not counts and token.level <= opening.level + 1:
                _note_bold_parts(token, exercise)
            if counts or _BOLD_LETTER.match(token.content):
                _note_typed_points(token, ".".join(counts or exercise.asked[-1:]), opening)
    page.edition.exercises = [_record(page, exercise) for exercise in exercises.values()]


def _answer(page: Page, token: Token, part: str, slot: int) -> Answer:
    given, shown = page.slots.answers[slot], page.slots[slot]
    rounded = getattr(shown, "rounded", None)
    if rounded is not None and given.tolerance is not None:
        miss = abs(rounded - Decimal(f"{given.value:.12g}"))
        if miss > given.tolerance and given.tolerance < half_a_unit(rounded):
            cause = "the key rounds this answer by more than its tolerance."
            page.warn(token.meta["place"], f"{cause} Show more digits, or widen the tolerance.")
    return Answer(part, "", given.value, str(shown), given.tolerance, given.points, rounded=rounded)


def _warn_if_choice_is_repeated(page: Page, token: Token, exercise: _Exercise) -> None:
    """Warn if the latest answer only says what the tick says, and so takes half of its points."""
    answer = exercise.answers[-1]
    if answer.points is not None or exercise.opening.meta["settings"].points is None:
        return
    for words in exercise.right.get(answer.part, ()):
        numbers = [printed.number for printed in page.slots.numbers(words.content)]
        text = page.slots.as_typed(plain_text(words)).strip("$. ")
        if answer.value in numbers or answer.shown.casefold() == text.casefold():
            page.warn(
                token.meta["place"],
                "this answer repeats the ticked choice, and shares its points. To print it only, "
                "write {{ … }}; if it is asked for too, give it its own points=.",
            )


def _note_bold_parts(inline: Token, exercise: _Exercise) -> None:
    """Take lines that begin with `**(a)**`, `**(b)**` and so on for parts."""
    for letter in _BOLD_LETTER.findall(inline.content):
        last = Marker("", exercise.asked[-1], "") if exercise.asked else None
        if Marker("", letter, "").follows(last) if last else letter == "a":
            exercise.asked.append(letter)
            exercise.unsolved.append(letter)


def _note_typed_points(inline: Token, part: str, opening: Token) -> None:
    """Keep what a part says that it is worth, as in `(3 points)`, for the points' check."""
    if len(typed := _TYPED_POINTS.findall(plain_text(inline))) == 1:
        said = part, Fraction(typed[0].replace(",", ".")), inline.meta["place"]
        opening.meta["typed_points"] = [*opening.meta.get("typed_points", ()), said]


def _items_at(tokens: Sequence[Token], opening: int) -> list[list[Token]]:
    """Return each choice of a list as its item's opening, and then its blocks of words."""
    level, items = tokens[opening].level, list[list[Token]]()
    for index in count(opening + 1):
        token = tokens[index]
        if token.type.endswith("_list_close") and token.level == level:
            break
        if "choice" in token.meta and token.level == level + 1:
            items.append([token])
        elif token.type == "inline" and "solution" not in token.meta.get("boxes", ()):
            items[-1].append(token)
    return items


def _file_choices(exercise: _Exercise, part: str, items: list[list[Token]]) -> None:
    """File choices under the part that holds them, or under the one that they follow."""
    if not part and exercise.unsolved:
        if _are_statements(exercise, items):
            exercise.statements += exercise.unsolved
            del exercise.asked[-len(exercise.unsolved) :]
        else:
            part = exercise.unsolved[-1]
        exercise.unsolved = exercise.unsolved[-1:] if part else []
    choices = tuple(Choice(letter_of(n), item[0].meta["is_ticked"]) for n, item in enumerate(items))
    if letters := ",".join(choice.letter for choice in choices if choice.is_right):
        index = sum(bool(answer.choices) for answer in exercise.answers)
        answer = Answer(part, "", letters, letters, choices=choices, list_index=index)
        exercise.answers.append(answer)
        ticked = (item for item in items if item[0].meta["is_ticked"])
        exercise.right[part] = [words for item in ticked for words in item[1:]]


def _are_statements(exercise: _Exercise, items: list[list[Token]]) -> bool:
    """Whether the choices speak of the list above them, as "I and III" does."""
    markers = exercise.unsolved
    if len(markers) == 1:
        return False
    if not markers[-1].islower():
        return not (markers[-1].isdigit() and exercise.last_words.endswith("?"))
    text = " ".join(plain_text(words) for item in items for words in item[1:])
    return len(set(markers) & set(re.findall(r"\w+", text))) > 1


def _record(page: Page, exercise: _Exercise) -> Exercise:
    opening, answers = exercise.opening, exercise.answers
    if (
        len(answers) == 1
        and answers[0].part[:1].isdigit()
        and answers[0].part not in exercise.asked
    ):
        answers = [replace(answers[0], part="")]  # it stands in one of a solution's steps
    parts = [*exercise.asked, *exercise.statements, *(answer.part for answer in answers)]
    opening.meta["part_letters"] = {own.lower() for part in parts for own in part.split(".")}
    record = Exercise(
        name=exercise_name(opening),
        number=exercise_number(opening),
        anchor=anchor(page, opening.meta["name"]),
        points=opening.meta["settings"].points,
        parts=tuple(dict.fromkeys(exercise.asked)),
    )
    numbered = (
        replace(answer, number=answer_number(record.number, answer.part))
        for answer in _with_unique_parts(answers)
    )
    return replace(record, answers=record.in_order(numbered))


def _require_no_answer(page: Page, token: Token) -> None:
    if any(slot in page.slots.answers for slot in page.slots.indexes(token.content)):
        raise page.mistake(
            token.meta["place"],
            "an answer belongs in a `::: {.solution}` block, in or just after its "
            "exercise, `::: {#exr-name}`. Elsewhere, name the solution {#sol-name}.",
        )


def _with_items(tokens: Sequence[Token]) -> Iterator[tuple[Token, list[Token]]]:
    """Yield each token with the items of ordered lists that it lies in, each with its `count`."""
    numbers: list[int | None] = []  # of each open list's next item; None if it has bullets
    items: list[Token] = []
    for token in tokens:
        if token.type.endswith("_list_open"):
            is_ordered = token.type == "ordered_list_open" and "choices" not in token.meta
            numbers.append(int(token.attrs.get("start", 1)) if is_ordered else None)
        elif token.type.endswith("_list_close"):
            numbers.pop()
        elif token.type == "list_item_open" and (number := numbers[-1]) is not None:
            token.meta["count"] = count_of_item(str(token.attrs.get("style", "")), number)
            numbers[-1] = number + 1
            items.append(token)
        elif token.type == "list_item_close" and numbers[-1] is not None:
            items.pop()
        yield token, items


def _answers_in(
    page: Page, token: Token, exercise: _Exercise, counts: list[str]
) -> Iterator[tuple[str, int]]:
    """Yield the part and the slot of each answer in a token."""

    def part() -> str:
        if not exercise.letter:
            return ".".join(counts)
        is_in_lettered_item = counts and counts[-1].isalpha()
        return ".".join([*(counts[:-1] if is_in_lettered_item else counts), exercise.letter])

    if token.type == "list_item_close":
        exercise.letter = ""
    for match in _SLOT_OR_LETTER.finditer(token.content if token.type == "inline" else ""):
        if letter := match["letter"] or match["named"] or match["dotted"]:
            before = token.content[: match.start()].rpartition("\n")[2]
            opens_line = not counts and not re.search(r"\w", before)
            if opens_line or _is_next(letter, part(), exercise):
                exercise.letter = letter
        elif (slot := int(match[1])) in page.slots.answers:
            exercise.answered.add(part())
            yield part(), slot


def _is_next(letter: str, part: str, exercise: _Exercise) -> bool:
    """Whether a letter within a line begins the next part, and does not refer to another."""
    last = part.rpartition(".")[2]
    if not last.isalpha():
        return letter not in exercise.answered and (letter == "a" or letter in exercise.asked)
    return part in exercise.answered and Marker("", letter, "").follows(Marker("", last, ""))


def _with_unique_parts(answers: Sequence[Answer]) -> list[Answer]:
    """Number the answers that share a part: `a.1` and `a.2`, or `1` and `2` with no part."""
    sizes = Counter(answer.part for answer in answers)
    taken, unique = set(sizes), []
    latest = Counter[str]()
    for answer in answers:
        own = numbered = answer.part
        while sizes[own] > 1 and numbered in taken:
            latest[own] += 1
            numbered = f"{own}.{latest[own]}".lstrip(".")
        taken.add(numbered)
        unique.append(replace(answer, part=numbered))
    return unique
