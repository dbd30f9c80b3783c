"""What the reader cuts a source into. Joined, the segments' texts are the source again."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from report.handout.cells.stored import Stored
from report.prose.syntax.html.tags import HtmlTag
from report.prose.syntax.tokens import Attributes
from report.support.places import Place


@dataclass(frozen=True)
class Segment:
    place: Place  # of its first character
    text: str  # as typed
    is_in_solution: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class Text(Segment):
    """Markdown, of one line at most."""

    is_in_element: bool = field(default=False, kw_only=True)  # whether HTML is open at its end
    opens: tuple[Attributes, ...] = field(default=(), kw_only=True)  # what its HTML tags ask for


@dataclass(frozen=True)
class Tag(Segment):
    """Jinja's `{{ value }}` or `{% statement %}`."""

    statement: str = ""  # its first word, such as `if`; nothing for a value


@dataclass(frozen=True)
class Comment(Segment):
    """`<!-- … -->` or `{# … #}`."""


@dataclass(frozen=True)
class AttributeList(Comment):
    """Kramdown's `{: .class}`, which asks only for a look that is not kept."""

    attributes: Attributes


@dataclass(frozen=True)
class CodeSpan(Segment):
    """Code between backticks, which is shown as it is."""


@dataclass(frozen=True)
class RawSpan(Segment):
    """`` `<br>`{=html} ``. The cutter puts what it holds in its place."""

    content: str


@dataclass(frozen=True)
class Backticks(Segment):
    """Backticks that were typed for an apostrophe or a quotation mark, and so open no code."""


@dataclass(frozen=True)
class CodeBlock(Segment):
    """Fenced or indented code, which is shown as it is."""


@dataclass(frozen=True)
class Embed(Segment):
    """An element or a shortcode that holds no prose, such as a script or a video."""

    stand_in: str  # the Markdown that the page gets for it
    tag: HtmlTag | None = None  # that opens it


@dataclass(frozen=True)
class InlinePython(Segment):
    """`` `{python} code` ``."""

    code: str


@dataclass(frozen=True)
class Cell(Segment):
    """A `{python}` fence, or one of another language, which never runs."""

    code: str  # with its options
    is_hidden: bool = False
    stored: Stored | None = None  # if it is a notebook's
    language: str = field(default="python", kw_only=True)
    header: str = field(default="", kw_only=True)  # knitr's options, after the language


@dataclass(frozen=True)
class Maths(Segment):
    """A formula, or the definition of a TeX macro."""

    tex: str
    display: bool = False
    name: str = ""


@dataclass(frozen=True)
class BlockFence(Segment):
    """A line of `:::`."""

    attributes: Attributes | None  # None if it closes a block
    parts: tuple[Segment, ...]  # since a title may hold formulas and values
    indent: str  # what keeps it in its list item or quote
    level: int  # of lists and quotes


@dataclass(frozen=True)
class HiddenBlock(Segment):
    """A block that is never published, from its first fence or HTML tag to its last."""

    stand_in: str  # the same block, but empty, which still parts what is above and below
    parts: tuple[Segment, ...]  # only what still counts: its cells run, and its macros hold
    uses_values: bool  # which may then be answers


@dataclass(frozen=True)
class Mistake(Segment):
    """What cannot be read. It stops the build, unless it is hidden."""

    message: str


def flattened(segments: Iterable[Segment]) -> Iterator[Segment]:
    """Yield each segment, and after a block's fence or a hidden block, its parts."""
    for segment in segments:
        yield segment
        if isinstance(segment, BlockFence | HiddenBlock):
            yield from segment.parts
