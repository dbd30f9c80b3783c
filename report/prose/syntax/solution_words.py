"""The words by which an author says, in English or in Turkish, that something is a solution."""

import html
import re
from difflib import get_close_matches

from report.language.words import plain_words
from report.prose.syntax.tokens import ATTRIBUTES

# All the words here are spelt as `words_of` gives them.
_SOLUTION = re.compile(
    r"solutions?|answers?|cozum(?:u|ler|leri)?|ceva(?:p|bi|plar|plari)|yanit(?:i|lar|lari)?"
)
_SHORT_FORMS = ("sol", "sols", "soln", "solns", "solu", "ans", "coz", "cvp")
_LONG_FORMS = ("solution", "solutions", "answer", "answers", "cozum", "cevap", "yanit")
_SLIP_FOR_SOL = re.compile(r"s+o+l+|slo|osl|s0l|so1|sl|spl|sok")
_STAFF = r"instructors?|teachers?|staff|graders?|egitmen|ogretmen|hoca"
_FOR_STAFF = re.compile(
    rf"{_STAFF}|lecturers?|grading|rubric|marking|answerkey|"
    r"secret|private|spoilers?|hide|hidden|gizli"
)
# With these beside it, "solution" is still all that a title says.
_BESIDE_IN_TITLE = re.compile(
    r"show|hide|see|view|reveal|check|open|expand|toggle|click|tap|here|me|the|my|our|to|for|"
    r"of|with|and|model|sample|example|worked|suggested|possible|correct|full|short|final|"
    r"detailed|official|key|hints?|explanations?|exercises?|ex|question|problem|task|quiz|part|"
    r"sketch|outline|code|steps|yolu|adimlari|onerisi|aciklamalar|kodu|"
    r"step|by|alternative|another|first|second|instructor|alternatif|diger|ikinci|"
    r"goster|gor|gorun|gormek|goruntule|gizle|ac|acmak|icin|tikla|tiklayin|tiklayiniz|"
    r"buraya|ornek|dogru|onerilen|ayrintili|kisa|anahtari|ve|ipucu|aciklama|aciklamasi|adim|"
    r"(?:alistirma|soru|problem|odev)(?:n?[iu]n|lar[iu]n)?|n?[iu]n|sikki|[a-z]|[ivx]+|[0-9]+"
)
# "Answer the question" asks for one, and "Question and answer" holds both.
_NO_TITLE = re.compile(
    r"^answer (?:the|my|our|with|here|me|by|question|exercise)"
    r"|(?:question|problem) and|^soru (?:ve )?(?:cevap|yanit)"
)
_INVITATION = re.compile(
    r"show|hide|see|view|reveal|check|open|expand|toggle|click|tap|here|me|it|to|for|spoilers?|"
    r"alert|results?|goster|gor|gormek|gizle|ac|acmak|icin|tikla|tiklayin|tiklayiniz|buraya|sonuc"
)
_KEY = ("key", "anahtar")
_ROOM_TO_WRITE = re.compile(r"your (?:answer|solution)s?")
_FOR_STAFF_ONLY = re.compile(
    rf"(?:for )?(?:{_FOR_STAFF.pattern}) only|(?:{_STAFF})(?: s)? (?:notes?|not(?:u|lari)|icin)$"
    rf"|(?:notes? )?for (?:the )?(?:{_STAFF})$"
)
_SOLUTION_OF = re.compile(rf"(?:{_SOLUTION.pattern})(?:$| (?:to|for|of|using|with|by|via|[0-9]))")
_REFERENCE_OR_VALUE = re.compile(rf"@[\w-]+|\{{\{{.*?\}}\}}|{ATTRIBUTES}|:[a-z_]+:")
_EMPHASIS_TAG = re.compile(r"(?:</?(?:b|strong|i|em|u)\b[^<>]*>)+", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_END_OF_TITLE = re.compile(r"[:(–—]| - |(?<![0-9])\. ")
_LEAD = re.compile(r"\W*?(\*\*?|__?)[^*_]+(?:[.:]\1|\1\.)|[^:]*:")


def words_of(text: str) -> list[str]:
    """Return a text's words and numbers, in lower case and without Turkish letters."""
    return re.findall(r"[^\W\d_]+|[0-9]+", plain_words(text))


def titles_solution(title: str) -> bool:
    """Whether a title says "this is the solution", and is not about solutions.

    "Answer 2", "Show the solution" and "ÇÖZÜM: ortalama" do. "Solution methods" does not.
    """
    title = _plain(title)
    return _says_only_solution(title) or _says_only_solution(_END_OF_TITLE.split(title)[0])


def leads_solution(line: str) -> bool:
    """Whether a paragraph's first line is such a title, or begins with one: `**Answer.** It is`."""
    line = _plain(line)
    lead = _LEAD.match(line)
    return _says_only_solution(line) or bool(lead and titles_solution(lead[0]))


def may_answer_the_text(title: str) -> bool:
    """Whether a solution's title is also one that lecture notes give to their own reply.

    Such are "Short answer" and "Solution: regularisation".
    """
    lead, _, subject = _plain(title).partition(":")
    has_subject = not all(map(_BESIDE_IN_TITLE.fullmatch, words_of(subject)))
    is_brief = not {"short", "kisa"}.isdisjoint(words_of(lead))
    return is_brief or (has_subject and not _says_only_solution(subject))


def may_title_solution(title: str, *, is_expected: bool, is_in_exercise: bool = False) -> bool:
    """Whether a title can be read both ways, as "Soluton" can.

    So can "Solution of the heat equation", if it stands where a solution `is_expected`, and
    within an exercise, any title that begins with such a word.
    """
    title = _plain(title)
    for part in _END_OF_TITLE.split(title):
        words = words_of(part)
        text = " ".join(words)
        is_slip = len(words) == 1 and len(text) > 4 and is_solution_word(text)
        is_slip = is_slip and not _SOLUTION.fullmatch(text)
        is_solution_of = re.search(rf"\b{_SOLUTION_OF.pattern}", text)
        if is_slip or _FOR_STAFF_ONLY.match(text):
            return True
        if is_in_exercise and words and (_SOLUTION.fullmatch(words[0]) or text in _KEY):
            return not _NO_TITLE.search(text)
        if is_solution_of and is_expected and not _ROOM_TO_WRITE.fullmatch(text):
            return True
    return False


def only_invites(title: str) -> bool:
    """Whether a fold's title asks to be opened, and does not say what it holds: "Show me"."""
    return all(map(_INVITATION.fullmatch, words_of(_plain(title))))


def is_solution_word(word: str) -> bool:
    """Whether one of `words_of` means a solution, also if it is shortened or mistyped."""
    if _SOLUTION.fullmatch(word) or word in _SHORT_FORMS or _SLIP_FOR_SOL.fullmatch(word):
        return True
    alike = [form for form in _LONG_FORMS if form[0] == word[0] and abs(len(form) - len(word)) < 2]
    is_shuffled = any(sorted(word) == sorted(form) for form in alike)
    return is_shuffled or bool(get_close_matches(word, alike, 1, cutoff=0.85))


def is_staff_word(word: str) -> bool:
    """Whether one of `words_of` says that something is not for the students."""
    return bool(_FOR_STAFF.fullmatch(word))


def _plain(title: str) -> str:
    """Return a title without its HTML, and with a digit for each reference and value."""
    title = html.unescape(_TAG.sub("", _EMPHASIS_TAG.sub("**", title)))
    return _REFERENCE_OR_VALUE.sub(" 1 ", title)


def _says_only_solution(text: str) -> bool:
    words = words_of(text)
    others = [word for word in words if not _SOLUTION.fullmatch(word)]
    if len(others) == len(words) or _NO_TITLE.search(" ".join(words)):
        return False
    return all(map(_BESIDE_IN_TITLE.fullmatch, others))
