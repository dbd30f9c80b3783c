"""A formula as one line of plain text, such as `F₁ = 2PR / (P + R)`, to be searched and copied.

mathra's own text is not used, since it may say something else: `1/nx` for one nth of x.
`nodes` turns mathra's tree into pieces, and `pieces` puts brackets and spaces between those.
"""

from report.render.maths.text.letters import with_ascii_scripts
from report.render.maths.text.nodes import CUT_COLOUR, plain_text
from report.render.maths.text.pieces import CUT

__all__ = ["CUT", "CUT_COLOUR", "plain_text", "with_ascii_scripts"]
