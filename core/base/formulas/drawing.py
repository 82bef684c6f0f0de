"""MathML as SVG paths."""

from typing import Any
from xml.etree.ElementTree import Element, tostring

from ziamath import operators
from ziamath.config import config
from ziamath.nodes.mrow import Mrow
from ziamath.zmath import Math, loadedfonts

from core.base.errors import InputError
from core.base.formulas.mathml import cause_of

MAX_EMS = 200
MAX_WORK = 2500  # parts set. Each level of brackets that stretch doubles the work within it.

_EM = 24  # the size that ziamath's font is loaded for
_MARGIN = 0.5

config.svg2 = False  # Qt draws no <symbol>


class _QuickRow(Mrow, tag="mrow"):
    """It takes the place of ziamath's row, which sets its content twice: 2ⁿ times at a depth of n."""

    work = 0  # on the one formula that is being set

    def _get_height_nostretch(self, line: list[Element], **kwargs: Any) -> tuple[float, float]:
        _QuickRow.work += 1 + len(line)
        if _QuickRow.work > MAX_WORK:
            raise InputError("Its brackets are nested too deeply for its length. Split it.")
        return super()._get_height_nostretch(line, **kwargs) if any(map(_stretches, line)) else (0, 0)


def _stretches(element: Element) -> bool:
    if element.tag != "mo":
        return element.tag not in ("mrow", "mtable") and any(map(_stretches, element))
    usual = operators.get_params(element.text or "", element.get("form", "infix"))
    return (usual | element.attrib).get("stretchy", "false") != "false"


def drawn(mathml: Element) -> tuple[str, float, float, float]:
    """The SVG, and its width, height and depth in ems."""
    for character in "".join(mathml.itertext()):
        if not loadedfonts["default"].glyphindex(character):
            raise InputError(f"The formulas' font has no {character!r}. Put it outside the formula.")
    _QuickRow.work = 0
    try:
        formula = Math(mathml, _EM, margin=_MARGIN)
        svg = formula.svgxml()
    except Exception as error:  # it checks nothing, and fails in many ways
        # A failure within words leaves this unset.
        loadedfonts["default"].language("math", "")  # type: ignore[no-untyped-call]
        raise InputError(str(error) if isinstance(error, InputError) else cause_of(error)) from None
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
