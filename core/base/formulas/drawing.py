"""MathML as SVG paths."""

from typing import Any
from xml.etree.ElementTree import Element, tostring

import ziamath
from ziamath import operators
from ziamath.nodes.mrow import Mrow
from ziamath.zmath import loadedfonts

from core.base.errors import InputError
from core.base.formulas.mathml import cause_of

MAX_EMS = 200

_EM = 24  # the size that ziamath's font is loaded for
_MARGIN = 0.5

ziamath.config.svg2 = False  # Qt draws no <symbol>


class _QuickRow(Mrow, tag="mrow"):
    """It takes the place of ziamath's row, which sets its content twice: 2ⁿ times at a depth of n."""

    def _get_height_nostretch(self, line: list[Element], **kwargs: Any) -> tuple[float, float]:
        return super()._get_height_nostretch(line, **kwargs) if any(map(_stretches, line)) else (0, 0)


def _stretches(element: Element) -> bool:
    if element.tag != "mo":
        return element.tag != "mrow" and any(map(_stretches, element))
    usual = operators.get_params(element.text or "", element.get("form", "infix"))
    return (usual | element.attrib).get("stretchy", "false") != "false"


def drawn(mathml: Element) -> tuple[str, float, float, float]:
    """The SVG, and its width, height and depth in ems."""
    for character in "".join(mathml.itertext()):
        if not loadedfonts["default"].glyphindex(character):
            raise InputError(f"The formulas' font has no {character!r}. Put it outside the formula.")
    try:
        formula = ziamath.Math(mathml, _EM, margin=_MARGIN)
        svg = formula.svgxml()
    except Exception as error:  # it checks nothing, and fails in many ways
        loadedfonts["default"].language("math", "")  # which a failure within words leaves unset
        raise InputError(cause_of(error)) from None
    left, right, bottom, top = formula.node.bbox
    if top < bottom:  # nothing but space
        top = bottom = 0
    width, height = max(right - left, 0) + 2 * _MARGIN, top - bottom + 2 * _MARGIN
    if not max(width, height) <= MAX_EMS * _EM:
        raise InputError(f"It would be over {MAX_EMS} letters wide or high.")
    box = f"{left - _MARGIN:.3f} {-top - _MARGIN:.3f} {width:.3f} {height:.3f}"
    svg.attrib.update(width=f"{width:.3f}", height=f"{height:.3f}", viewBox=box, fill="currentColor")
    svg.set("stroke-width", "0")  # in a PDF, Qt would outline every letter
    return tostring(svg, encoding="unicode"), width / _EM, height / _EM, (_MARGIN - bottom) / _EM
