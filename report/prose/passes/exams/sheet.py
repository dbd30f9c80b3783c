"""What an exam prints of its points, its room to write and, in the key, its marking."""

from fractions import Fraction

from markdown_it.token import Token
from markupsafe import Markup

from report.language.formats import Language
from report.language.rounding import decimals_of
from report.prose.labels import label_at, numbered_label
from report.prose.page import Page
from report.prose.passes.exams.points import exercise_openings
from report.prose.passes.exercises import exercise_number
from report.prose.syntax.tokens import html_token
from report.render.edition import END_OF_ONLY, PAPER_ONLY
from report.render.exercise import Answer, Exercise


def head_questions(page: Page) -> None:
    """Give each exercise's opening what its box prints beside its title, and at its end."""
    for exercise, opening in zip(page.edition.exercises, exercise_openings(page), strict=True):
        name, place, settings = (opening.meta[key] for key in ("name", "place", "settings"))
        language = page.language_at(place)
        what = f'the exercise "{exercise.name}"'
        if not settings.shuffles:
            page.uses.append((f"shuffle=false in {what}", place))
        if settings.space and not page.edition.is_key:
            room = Markup('<div class="room" style="height:{}"></div>\n').format(settings.space)
            opening.meta["ending"] = Markup(PAPER_ONLY) + room + Markup(END_OF_ONLY)
        if exercise.points is None:
            continue
        page.uses.append((f"points={float(exercise.points):g} in {what}", place))
        spoken = page.labels[name].spoken
        page.labels[name] = numbered_label(page.language, "question", exercise.number, spoken)
        opening.meta["label"] = label_at(page, name, place)
        opening.meta["points"] = points_in_words(exercise.points, language)
        if page.edition.is_key and any(not answer.is_open for answer in exercise.answers):
            opening.meta["ending"] = _marking_html(exercise, language)
    _number_solutions(page)


def _number_solutions(page: Page) -> None:
    """Give a question's named solution that question's number, in place of a count of its own."""
    for opening in page.tokens:
        if opening.type != "box_open" or opening.meta["kind"] != "solution":
            continue
        name, exercise = opening.meta["name"], opening.meta["exercise"]
        if name and exercise and "points" in exercise.meta:
            number, spoken = exercise_number(exercise), page.labels[exercise.meta["name"]].spoken
            page.labels[name] = numbered_label(page.language, "solution", number, spoken)
            opening.meta["label"] = label_at(page, name, opening.meta["place"])


def add_total(page: Page) -> None:
    """Put the sum of the points below the title."""
    if (total := page.edition.points) is None:
        return
    place, tokens = page.title_place, page.tokens
    language = page.language_at(place)
    words = language.pick(tr="Toplam {}", en="Total: {}").format(points_in_words(total, language))
    line = Markup('<p class="total-points">{}</p>\n').format(words)
    end = next((n for n, token in enumerate(tokens) if "closes_title_block" in token.meta), None)
    if end is None:
        end = next(n for n, token in enumerate(tokens) if token.type == "heading_close") + 1
        line = Markup('<div class="title-block">\n{}</div>\n').format(line)
    tokens.insert(end, _outermost(html_token(line, place)))


def points_in_words(points: Fraction, language: Language) -> str:
    number = language.number(round(points, 2))
    return f"{number}\xa0{language.pick(tr='puan', en='point' if points == 1 else 'points')}"


def _marking_html(exercise: Exercise, language: Language) -> Markup:
    """Return what each answer is worth, and how near a student must come."""
    lines = (
        Markup("<span><b>{}</b>\xa0{}\xa0·\xa0{}</span>").format(
            answer.number,
            _accepted(answer, language),
            points_in_words(answer.points or Fraction(0), language),
        )
        for answer in exercise.answers
    )
    return Markup('<p class="marking">{}</p>\n').format(Markup(" ").join(lines))


def _accepted(answer: Answer, language: Language) -> str:
    if answer.is_open:
        return language.pick(tr="elle puanlanır", en="marked by hand")
    if not answer.tolerance:
        return answer.shown
    decimals = decimals_of(answer.tolerance.normalize())
    if answer.is_percentage:
        margin = language.percent(answer.tolerance, max(decimals - 2, 0))
    elif "×" in answer.shown:
        margin = language.scientific(answer.tolerance)
    else:
        margin = language.number(answer.tolerance, max(decimals, 0))
    return f"{answer.shown}\xa0±\xa0{margin}"


def _outermost(token: Token) -> Token:
    token.meta |= {"boxes": (), "exercise": None}
    return token
