"""Colours and sizes: light or dark, for a desk or for the back of a room."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette, QPen

from core.base.palette import INKS

_LIGHT = INKS | {
    "panel": "#f3f4f6",
    "button": "#fbfbfc",
    "rule": "#d9dce1",
    "warning": "#fff3d6",
    "error": "#fde4e4",
}
_DARK = {
    "paper": "#1b1d22",
    "panel": "#30343c",
    "button": "#424752",
    "rule": "#3d424b",
    "faint": "#a0a8b4",
    "ink": "#eceef2",
    "accent": "#9d8cf5",
    "warning": "#4a3d17",
    "error": "#562527",
}
_DESK_PIXELS = 12  # the size of type that widths and gaps are given for
# Type of 29 pixels in 1080 makes a line of the smallest, an axis's numbers, 32 pixels high.
_SLIDE_TYPE = 29 / 1080


@dataclass(frozen=True)
class Theme:
    dark: bool = False
    large: bool = False
    pixel_ratio: float = 1.0  # Qt does not apply it to the pens that plots need
    height: int = 768  # of the screen, which a large theme grows with

    @property
    def scale(self) -> float:
        return self.height * _SLIDE_TYPE / _DESK_PIXELS if self.large else 1.0

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def colour(self, name: str, opacity: float = 1.0) -> QColor:
        """`name` is a role, such as "ink", or "#rrggbb"."""
        colour = QColor((_DARK if self.dark else _LIGHT).get(name, name))
        colour.setAlphaF(opacity)
        return colour

    def shade(self, name: str) -> tuple[float, float, float]:
        """Red, green and blue, from 0 to 1."""
        colour = self.colour(name)
        return colour.redF(), colour.greenF(), colour.blueF()

    def pen(self, name: str, width: float = 1, dashes: tuple[float, ...] = (), opacity: float = 1.0) -> QPen:
        pen = QPen(self.colour(name, opacity), width * self.scale * self.pixel_ratio)
        pen.setCosmetic(True)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        if dashes:
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)
            pen.setDashPattern(list(dashes))
        return pen

    def font(self, size: float = 1.0, *, bold: bool = False) -> QFont:
        font = QGuiApplication.font()
        # A slide looks the same whatever size the desktop's type has.
        slide = _DESK_PIXELS * 72 / QGuiApplication.primaryScreen().logicalDotsPerInchY()
        font.setPointSizeF((slide if self.large else max(9.0, font.pointSizeF())) * size * self.scale)
        font.setBold(bold)
        return font

    def palette(self) -> QPalette:
        role = QPalette.ColorRole
        palette = QPalette(self.colour("button"), self.colour("paper" if self.large else "panel"))
        texts = (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)
        for name, roles in {
            "paper": (role.Base, role.ToolTipBase, role.HighlightedText),
            "panel": (role.AlternateBase,),
            "rule": (role.Mid,),
            "faint": (role.PlaceholderText,),
            "ink": texts,
            "accent": (role.Highlight, role.Accent, role.Link),
        }.items():
            for each in roles:
                palette.setColor(each, self.colour(name))
        for each in texts:
            palette.setColor(QPalette.ColorGroup.Disabled, each, self.colour("faint", 0.6))
        return palette
