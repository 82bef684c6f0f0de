"""Writing frames as an animated GIF or as the pages of a PDF. This runs on a worker."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter

from core.base.files import replacing, write_bytes

_FIRST_MILLISECONDS, _LEAST_MILLISECONDS, _LAST_MILLISECONDS = 900, 80, 2500


def write_gif(path: Path, frames: Iterable[QImage]) -> None:
    """Early rounds change most, so they last longest."""
    from PIL import Image

    pictures = []
    for frame in frames:
        rgb = Image.frombytes("RGB", (frame.width(), frame.height()), bytes(frame.constBits()), "raw", "BGRX")
        # Coverage keeps thin lines their colour, and k-means moves the palette onto the large areas.
        pictures.append(rgb.quantize(255, Image.Quantize.MAXCOVERAGE, 1, dither=Image.Dither.NONE))
    times = [
        max(_LEAST_MILLISECONDS, round(_FIRST_MILLISECONDS * 0.9**index)) for index in range(len(pictures))
    ]
    with replacing(path) as scratch:
        duration = [*times[:-1], _LAST_MILLISECONDS]
        pictures[0].save(scratch, save_all=True, append_images=pictures[1:], duration=duration, loop=0)


def write_pdf(path: Path, frames: Iterable[QImage]) -> None:
    # QPdfWriter would not report a full disk.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer, painter = QPdfWriter(buffer), QPainter()
    writer.setCreator("boostgui")
    try:
        for frame in frames:
            if painter.isActive():
                writer.newPage()
            else:
                writer.setPageSize(QPageSize(QSizeF(frame.deviceIndependentSize()), QPageSize.Unit.Point))
                writer.setPageMargins(QMarginsF())
                painter.begin(writer)
                painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
            painter.drawImage(QRectF(0, 0, writer.width(), writer.height()), frame)
    finally:
        if painter.isActive():
            painter.end()
    write_bytes(path, bytes(buffer.data().data()))
