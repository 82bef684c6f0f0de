"""A screen's picture: a PNG or JPEG file in base64, upright and no larger than a projector needs."""

import base64
import binascii
import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from core.base.errors import InputError
from core.base.files import read_bytes

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_FILE_BYTES, MAX_FILE_PIXELS = 50_000_000, 80_000_000  # of what a picture is made from
MAX_BYTES, MAX_SIDE = 5_000_000, 4096  # of what a lesson holds
FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")

_SIDE = 2560
_MOST_FOR_PNG = 1_500_000  # bytes. A drawing stays far below, and a photo is as good in JPEG.
_ORIENTATION = 0x0112


def picture_of(path: Path) -> str:
    content = read_bytes(path, MAX_FILE_BYTES)
    with _opened(content, path.name, FORMATS) as image:
        if image.width * image.height > MAX_FILE_PIXELS:
            raise _too_many_pixels(path.name)
        return _encoded(image)


def checked_picture(picture: str) -> str:
    """As a lesson's file has it. A photo that lies on its side is turned."""
    if len(picture) > MAX_BYTES * 4 / 3:
        raise InputError(f"The picture is too large: the limit is {MAX_BYTES // 10**6} MB.")
    try:
        content = base64.b64decode(picture, validate=True)
    except (binascii.Error, ValueError):
        raise InputError("The picture must be the content of a PNG or JPEG file, in base64.") from None
    with _opened(content, "The picture", FORMATS[:2]) as image:
        if max(image.size) > MAX_SIDE:
            raise InputError(
                f"The picture has {image.width:,} × {image.height:,} pixels, over {MAX_SIDE:,} a side."
            )
        image.load()
        return picture if image.getexif().get(_ORIENTATION, 1) == 1 else _encoded(image)


@contextmanager
def _opened(content: bytes, name: str, formats: tuple[str, ...]) -> Iterator["Image"]:
    from PIL import Image, UnidentifiedImageError

    try:
        with (
            warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
            Image.open(io.BytesIO(content), formats=formats) as image,
        ):
            yield image
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise _too_many_pixels(name) from None
    except UnidentifiedImageError:
        raise InputError(f"{name} is damaged, or is none of these: {', '.join(formats)}.") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise InputError(f"{name} is damaged: {error}.") from None


def _too_many_pixels(name: str) -> InputError:
    return InputError(f"{name} is too large: the limit is {MAX_FILE_PIXELS // 10**6} million pixels.")


def _encoded(image: "Image") -> str:
    """On white, so that a dark screen does not swallow black lines, and without where a photo was taken."""
    from PIL import Image, ImageOps

    photo = image.format in ("JPEG", "MPO")
    profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA") else None
    image.draft(None, (_SIDE, _SIDE))
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I;16"):  # converting would clip it to white
        image = image.convert("I").point(lambda grey: grey / 257)
    image = image.convert("RGBA")
    image.thumbnail((_SIDE, _SIDE), Image.Resampling.LANCZOS)
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image)

    def saved(kind: str, **options: int) -> bytes:
        flat.save(file := io.BytesIO(), kind, icc_profile=profile, **options)
        return file.getvalue()

    content = b"" if photo else saved("PNG")
    for quality in (90, 60, 30):
        if not content or len(content) > (_MOST_FOR_PNG if quality == 90 else MAX_BYTES):
            content = saved("JPEG", quality=quality)
    return base64.b64encode(content).decode()
