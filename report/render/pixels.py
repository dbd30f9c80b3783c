"""The limits on an image, checked from its header: a small file can unpack into gigabytes."""

import base64
import io
import warnings
from urllib.parse import unquote_to_bytes

from report.support.errors import LimitMessage

MAX_IMAGE_BYTES = 20_000_000
MAX_IMAGE_PIXELS = 50_000_000

_LIMIT = f"the limit of {MAX_IMAGE_PIXELS // 10**6} million pixels"


def require_few_pixels(name: str, width: int, height: int) -> None:
    if width * height > MAX_IMAGE_PIXELS:
        raise ValueError(
            LimitMessage(f"{name} is {width:,} × {height:,} pixels, above {_LIMIT}. Scale it down")
        )


def require_small_image(name: str, data: bytes) -> None:
    """Refuse an image that is past a limit. One that is no bitmap, or is damaged, passes."""
    from PIL import Image

    if len(data) > MAX_IMAGE_BYTES:
        raise ValueError(
            LimitMessage(f"{name} is larger than the limit of {MAX_IMAGE_BYTES // 10**6} MB")
        )
    if data[:4] == b"RIFF" and data[8:12] == b"WEBP":
        require_few_pixels(name, *_webp_size(data))
        return
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of its own limit, which is above ours
            with Image.open(io.BytesIO(data)) as image:
                size = image.size
    except Image.DecompressionBombError:
        raise ValueError(LimitMessage(f"{name} is far above {_LIMIT}. Scale it down")) from None
    except (OSError, SyntaxError, ValueError):
        return
    require_few_pixels(name, *size)


def data_at(address: str) -> bytes:
    """Return what a `data:` address holds, or nothing if it is damaged."""
    kind, _, content = address.partition(",")
    data = unquote_to_bytes(content)
    try:
        return base64.b64decode(data + b"==") if kind.lower().endswith(";base64") else data
    except ValueError:
        return b""


def _webp_size(data: bytes) -> tuple[int, int]:
    """Return a WebP's width and height. Pillow takes the memory for it just to open it."""

    def number(start: int, end: int) -> int:
        return int.from_bytes(data[start:end], "little")

    kind = data[12:16]
    if kind == b"VP8X":  # extended
        return number(24, 27) + 1, number(27, 30) + 1
    if kind == b"VP8L":  # lossless
        return (number(21, 25) & 0x3FFF) + 1, (number(21, 25) >> 14 & 0x3FFF) + 1
    return number(26, 28) & 0x3FFF, number(28, 30) & 0x3FFF
