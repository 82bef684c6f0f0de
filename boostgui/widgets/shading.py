"""A vote, shaded in the classes' colours."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from boostgui.theme import Theme
from core.analysis.geometry.vote_map import VoteMap
from core.base.numeric import TAU
from core.base.palette import class_colour

_SHADES = 32
_PALEST, _DEEPEST = 0.13, 0.42


def shaded(vote: VoteMap, theme: Theme) -> QImage:
    """Deeper where the vote is surer, and blank where it is tied. Its first line is the plane's lowest."""
    classes, lead = vote.classes(), vote.lead()
    shade = (lead * ((_SHADES - 1) / max(lead.max(), TAU))).astype(np.intp) + (lead > TAU)
    table = _shades(theme, int(classes.max()) + 1)
    pixels = table[classes, shade].repeat(vote.widths, axis=1).repeat(vote.heights, axis=0)
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGB32).copy()


@cache
def _shades(theme: Theme, classes: int) -> NDArray[np.uint32]:
    opacity = np.append(0, np.linspace(_PALEST, _DEEPEST, _SHADES))[:, None]
    paper = np.array(theme.colour("paper").toTuple())
    inks = np.array([theme.colour(class_colour(k)).toTuple() for k in range(classes)])[:, None]
    bgra: NDArray[np.uint8] = (paper + (inks - paper) * opacity).astype(np.uint8)[..., [2, 1, 0, 3]]
    return bgra.copy().view(np.uint32)[..., 0]
