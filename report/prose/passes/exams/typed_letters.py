"""Refusing a solution or a choice that names a choice by its place, which a shuffle changes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from markdown_it.token import Token

from report.language.words import plain_words
from report.prose.page import Page
from report.prose.passes.exams.letters import letter_of
from report.support.places import Place

_LETTER = r"\(?([a-hA-H])\)?"
_UNLESS_ARTICLE = r"(?=\s*(?:[.,;:'’]|$)|(?<=[^a])\s)"
# These name a choice, unless the choices' own words use the letter, as blood groups do.
_SURELY_NAMED = re.compile(
    rf"\b(?i:choices?|cevap|yan[ıI]t|ş[ıI]k)(?: is|:)? {_LETTER}{_UNLESS_ARTICLE}"
    rf"|\b(?i:answer)(?: is|:|(?= [a-hA-H]\)? is)) "
    rf"(?!A (?!because|since|is\b|as\b)\w){_LETTER}{_UNLESS_ARTICLE}"
)
# In Turkish a part is a "şık" too.
_PART_OR_CHOICE = re.compile(rf"(?<!\w){_LETTER} (?i:ş[ıI]k|seçene)")
# These may also name something in the question, such as the events A and B.
_PERHAPS_NAMED = re.compile(
    rf"\b(?i:options?|seçenek)(?: is|:)? {_LETTER}{_UNLESS_ARTICLE}"
    r"|(?<![\w)\]])\(([a-hA-H])\)"
    r"|^(?i:(?:both |hem )?([a-h]) (?:and|ve|ile|hem(?: de)?) ([a-h]))\.?$"
    r"|(?<!\w)([A-H]) (?:is (?:correct|incorrect|right|wrong)|doğrudur|yanlıştır)\b"
)
_OPENS_SOLUTION = re.compile(r"^([A-H])(?:[.:]?$|[.:] )")
_ORDINAL = re.compile(
    r"\b(?:first|second|third|fourth|fifth|last|ilk|birinci|ikinci|ucuncu|dorduncu|besinci|son) "
    r"(?P<noun>choice|option|secene|sik(?=k|t|\b))"
)
_LONE_LETTER = re.compile(r"(?<![\w'’\\])(?:[b-hB-H]|[aA](?! [^\W\d]))(?!\w)")
_VERDICT = re.compile(r"(?:true|false|(?:in)?correct|right|wrong|dogru|yanlis)\b")
_REMEDY = (
    "but each variant has the choices in another order. Name it by its words, or give the "
    "exercise shuffle=false."
)


@dataclass
class _Question:
    """An exercise's tokens, by where they stand."""

    opening: Token
    sizes: list[int] = field(default_factory=list)  # of its lists that are shuffled
    stem: list[Token] = field(default_factory=list)
    choices: list[Token] = field(default_factory=list)
    solution: list[Token] = field(default_factory=list)


def require_no_typed_letters(page: Page) -> None:
    """Refuse each text that holds for the choices in the source's order alone."""
    page.refuse_all(
        (place, f"this names {what}, {_REMEDY}")
        for question in _shuffled_questions(page)
        for finder in (_by_letter, _by_ordinal, _by_verdicts)
        for place, what in finder(page, question)
    )


def _shuffled_questions(page: Page) -> list[_Question]:
    questions: dict[int, _Question] = {}
    depth = None  # of the outermost list of choices that is open
    for token in page.tokens:
        if not (exercise := token.meta.get("exercise")):
            continue
        question = questions.setdefault(id(exercise), _Question(exercise))
        if choices := token.meta.get("choices"):
            depth = token.level if depth is None else depth
            if choices.is_shuffled:
                question.sizes.append(len(choices.order))
        elif token.type.endswith("_list_close") and token.level == depth:
            depth = None
        if "solution" in token.meta.get("boxes", ()):
            question.solution.append(token)
        else:
            (question.stem if depth is None else question.choices).append(token)
    return [question for question in questions.values() if question.sizes]


def _by_letter(page: Page, question: _Question) -> Iterator[tuple[Place, str]]:
    """Yield each list's marker, text or answer that has the letter of a choice."""
    moving = set(map(letter_of, range(max(question.sizes))))
    parts = question.opening.meta["part_letters"]
    in_choices = _letters_used(page, question.choices, is_stem=False)
    in_question = in_choices | _letters_used(page, question.stem, is_stem=True)
    for token in (*question.choices, *question.solution):
        text = _prose(token)
        named = {token.meta.get("count", "")}
        named |= _letters_found(_PART_OR_CHOICE, text, in_choices)
        named |= _letters_found(_PERHAPS_NAMED, text, in_question)
        if "solution" in token.meta.get("boxes", ()):
            named |= _letters_found(_OPENS_SOLUTION, text, in_question)
        named = {letter for letter in named if letter.lower() not in parts}
        named |= _letters_found(_SURELY_NAMED, text, in_choices)
        for slot in page.slots.answers.keys() & page.slots.indexes(token.content):
            named |= {str(page.slots.answers[slot].value).strip("(). ")} - in_choices
        if letters := {letter.lower() for letter in named} & moving:
            yield token.meta["place"], f"the choice ({min(letters)})"


def _letters_used(page: Page, tokens: Sequence[Token], *, is_stem: bool) -> set[str]:
    """Return the letters that these blocks use as names of their own."""
    letters = set()
    for token in tokens:
        if is_stem:
            text = token.content
        else:
            text = "\n".join([_prose(token), *_code(token)])
            for pattern in (_SURELY_NAMED, _PART_OR_CHOICE, _PERHAPS_NAMED):
                text = pattern.sub("", text)
        letters.update(_LONE_LETTER.findall(page.slots.as_typed(text)))
    # Beside a B, an A is no article.
    return letters | {first for first, second in ("ab", "AB") if second in letters}


def _letters_found(pattern: re.Pattern[str], text: str, used: set[str]) -> set[str]:
    """Return the letters of each match that has none of those that are `used` otherwise."""
    matches = (set(filter(None, found.groups())) for found in pattern.finditer(text))
    return {letter for letters in matches if not letters & used for letter in letters}


def _by_ordinal(_: Page, question: _Question) -> Iterator[tuple[Place, str]]:
    """Yield each "the first option", unless the question has options of its own to count."""
    asked = plain_words(" ".join(map(_prose, (*question.stem, *question.choices))))
    counted = {found["noun"] for found in _ORDINAL.finditer(asked)}
    for token in question.solution:
        found = _ORDINAL.search(plain_words(_prose(token)))
        if found and found["noun"] not in counted:
            yield token.meta["place"], "a choice by its place"


def _by_verdicts(_: Page, question: _Question) -> Iterator[tuple[Place, str]]:
    """Yield a solution's list that says "True" or "False" of each choice in turn."""
    verdicts = _verdict_items(question.solution)
    statements = sum(token.type == "list_item_open" for token in question.stem)
    is_one_for_each = len(verdicts) in question.sizes and len(verdicts) != statements
    if is_one_for_each and not _verdict_items(question.choices):
        yield verdicts[0].meta["place"], "each choice by its place in a list"


def _verdict_items(tokens: Sequence[Token]) -> list[Token]:
    pairs = zip(tokens, tokens[2:], strict=False)
    openings = (words for item, words in pairs if item.type == "list_item_open")
    return [words for words in openings if _VERDICT.match(plain_words(_prose(words)))]


def _prose(token: Token) -> str:
    """Return a block's words, with a sign in the place of its code."""

    def text(word: Token) -> str:
        if word.type == "code_inline":
            return "…"
        return " " if word.type.endswith("break") else word.content

    return "".join(map(text, token.children or ())).strip()


def _code(token: Token) -> list[str]:
    return [word.content for word in token.children or () if word.type == "code_inline"]
