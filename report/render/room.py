"""Room to write, which a page's end must be able to cut without losing any."""

import re

CENTIMETRES = {"cm": 1.0, "mm": 0.1, "in": 2.54, "pt": 2.54 / 72, "em": 0.37}  # in each unit

_ROOM = re.compile(r'<(div|span) class="room" style="height:([0-9.]+)([a-z]+)"></\1>')
_TALLEST_WHOLE_CM = 12  # about half a page
_FIRST_STRIP_CM = 4  # the least that stays below its question
_TALLEST_CUT_CM = 1000  # which only a slip in a \vspace passes


def with_rooms_in_strips(html: str) -> str:
    """Return HTML in which each tall room is a pile of strips, since an empty box is never cut."""

    def in_strips(room: re.Match[str]) -> str:
        height = float(room[2]) * CENTIMETRES[room[3]]
        if not _TALLEST_WHOLE_CM < height <= _TALLEST_CUT_CM:
            return room[0]
        count = int(height - _FIRST_STRIP_CM)
        heights = [height - count, *[1] * count]
        strips = "".join(f'<span class="strip" style="height:{cm:.2f}cm"></span>' for cm in heights)
        return f'<{room[1]} class="room">{strips}</{room[1]}>'

    return _ROOM.sub(in_strips, html)
