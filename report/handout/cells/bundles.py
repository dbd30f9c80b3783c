"""What a cell shows, as a MIME bundle: the same thing in several forms, by their media types."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

# Our own types. Figures and tables stay objects, since each language shows them in its own way.
PRINTED = "application/x-olcut-printed"
FIGURE = "application/x-olcut-figure"
TABLE = "application/x-olcut-table"
# In the metadata of a bundle that is only text: the object of which it is the text.
SUBJECT = "olcut-subject"


@dataclass(frozen=True)
class Bundle:
    data: Mapping[str, Any]
    metadata: Mapping[str, Any] = field(default_factory=dict)
