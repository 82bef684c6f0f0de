"""A vote, shaded in the classes' colours or along a ramp."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from boostgui.theme import Theme
from core.analysis.geometry.vote_map import VoteMap
from core.analysis.pictures.marks import Ramp
from core.base.numeric import TAU, Floats
from core.base.palette import class_colour

_SHADES = 32
_PALEST, _DEEPEST = 0.13, 0.42


def shaded(vote: VoteMap, theme: Theme, ramp: Ramp | None = None) -> QImage:
    """Deeper where the vote is surer, and blank where it is tied. Its first line is the plane's lowest."""
    if ramp:
        places = np.interp(vote.scores, ramp.span, (0, 255)).astype(np.intp)
        cells = _packed(ramp.colours(theme.shade))[places]
    else:
        classes, lead = vote.classes(), vote.lead()
        shade = (lead * ((_SHADES - 1) / max(lead.max(), TAU))).astype(np.intp) + (lead > TAU)
        cells = _shades(theme, int(classes.max()) + 1)[classes, shade]
    pixels = cells.repeat(vote.widths, axis=1).repeat(vote.heights, axis=0)
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGB32).copy()


def ramp_image(ramp: Ramp, theme: Theme) -> QImage:
    line = VoteMap(
        np.linspace(*ramp.span, 64)[None], np.ones(64, np.int64), np.ones(1, np.int64), (ramp.span, (0, 1))
    )
    return shaded(line, theme, ramp)


@cache
def _shades(theme: Theme, classes: int) -> NDArray[np.uint32]:
    opacity = np.append(0, np.linspace(_PALEST, _DEEPEST, _SHADES))[:, None]
    paper, inks = (
        np.array(theme.shade("paper")),
        np.array([theme.shade(class_colour(k)) for k in range(classes)]),
    )
    return _packed(paper + (inks[:, None] - paper) * opacity)


def _packed(rgb: Floats) -> NDArray[np.uint32]:
    return ((255 * rgb).astype(np.int64) @ (1 << 16, 1 << 8, 1) | 0xFF000000).astype(np.uint32)
