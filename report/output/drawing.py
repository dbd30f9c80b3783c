"""Drawing the figures that `handout.py` gives as functions."""

import contextlib
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations

from report.handout.draws import with_same_draws
from report.handout.folder import Folder
from report.handout.imports import when_imported
from report.handout.model import Handout
from report.handout.variants import Variant
from report.language.formats import Language
from report.render.edition import Drawing, Edition
from report.support.errors import BuildError


def draw_figures(
    folder: Folder, handout: Handout, variant: Variant, editions: Sequence[Edition]
) -> None:
    """Run each figure's function once a language, so that a key shows what the students see."""
    from report.render.fonts import missing_characters, places_of

    # By language and then by name, the place of each figure that is still to be drawn.
    places: dict[str, dict[str, str]] = defaultdict(dict)
    languages: dict[str, dict[str, str]] = defaultdict(dict)  # of their words
    for edition in editions:
        for figure in edition.figures:
            if not figure.drawing:
                places[edition.language].setdefault(figure.name, str(figure.place))
                languages[edition.language][figure.name] = figure.language
    codes = with_same_draws(places, variant)
    drawn = [_draw(folder, handout, code, places[code], languages[code]) for code in codes]
    drawings = dict(zip(places, drawn, strict=True))
    _require_same_numbers(drawings, places)
    for edition in editions:
        for figure in edition.figures:
            figure.drawing = figure.drawing or drawings[edition.language][figure.name]
    if missing := missing_characters(editions):
        editions[0].warnings.append(
            f"the bundled fonts lack some characters ({len(missing)}, such as "
            f"{' '.join(missing[:5])}). In the PDF the system's fonts stand in, and a box "
            f"where none has the character. See {', '.join(places_of(missing, editions))}."
        )


def _draw(
    folder: Folder,
    handout: Handout,
    code: str,
    places: Mapping[str, str],
    languages: Mapping[str, str],
) -> dict[str, Drawing]:
    drawings = {}
    for name, place in places.items():
        make_figure = handout.figures[name]
        assert callable(make_figure)  # image files were embedded with the prose
        with folder.runner.running(place):
            drawings[name] = run_figure(
                make_figure, Language(languages[name], folder.in_percent), salt=f"{code}-{name}"
            )
    return drawings


def run_figure(make_figure: Callable[[Language], object], language: Language, salt: str) -> Drawing:
    """Run a figure's function, and return its drawing.

    olcut's own return theirs ready. So matplotlib is set up only if an author's code loads it.
    """
    with contextlib.ExitStack() as stack:

        def set_style(_: object) -> None:
            from report.render.figures import styled

            stack.enter_context(styled({"text.language": language.code}))

        with when_imported({"matplotlib": set_style}):
            figure = make_figure(language)
        if isinstance(figure, Drawing):
            return figure
        from report.render.figures import draw

        return draw(figure, getattr(make_figure, "__name__", "of this figure"), language, salt)


def _require_same_numbers(
    drawings: Mapping[str, Mapping[str, Drawing]], places: Mapping[str, Mapping[str, str]]
) -> None:
    """Stop if a figure plots other numbers in one language than in the other."""
    mistakes = []
    for first, second in combinations(drawings, 2):
        for name in sorted(drawings[first].keys() & drawings[second].keys()):
            one, other = drawings[first][name].plotted, drawings[second][name].plotted
            if one and other and not one.agrees_with(other):
                mistakes.append(
                    f'{places[first][name]}: the figure "{name}" has other numbers in each '
                    "language. Its function runs once for each, so draw any random numbers "
                    "outside it, and let the language choose only its words."
                )
    if mistakes:
        raise BuildError("\n".join(mistakes))
