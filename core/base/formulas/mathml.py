"""LaTeX as the MathML that ziamath sets most like TeX."""

import re
from itertools import pairwise
from xml.etree.ElementTree import Element

from latex2mathml import exceptions
from latex2mathml.converter import convert_to_element
from latex2mathml.symbols_parser import convert_symbol
from ziamath.styles import MathVariant, parse_variant, styledstr

from core.base.errors import InputError
from core.base.formulas.source import rewritten

_INCOMPLETE = "A command, a ^ or a _ lacks what should follow it."
_CAUSES: dict[type[Exception], str] = {
    exceptions.DoubleSubscriptsError: "It has two subscripts in a row. Group them with braces.",
    exceptions.DoubleSuperscriptsError: "It has two superscripts in a row. Group them with braces.",
    exceptions.ExtraLeftOrMissingRightError: r"A \left or a \right lacks its partner or its bracket.",
    exceptions.LimitsMustFollowMathOperatorError: r"\limits must follow an operator, such as \sum.",
    RecursionError: "It is nested too deeply.",
}
_PARTS = {"msubsup": 3, "munderover": 3} | dict.fromkeys(
    ("mfrac", "mroot", "msub", "msup", "munder", "mover"), 2
)
_WITH_LIMITS = {"msub": "munder", "msup": "mover", "msubsup": "munderover"}
_LARGE = set("∑∏⋃⋂∫")
_NOT_STRETCHING = set("↑↓⟨⟩⌈⌉⌊⌋|‖∣/")
_SPACES = {",": ("0", "0.167em"), "×": ("0.222em", "0.222em"), "⋯": ("0.167em", "0.167em")}
_WIDE_ACCENTS = {"^": "\u0302", "~": "\u0303"}
# ziamath knows these by other names, or looks for them in italics, which they lack.
_ALPHABETS = {"double-struck": "double", "sans-serif": "sans", "monospace": "mono"} | {
    name: name for name in ("bold", "fraktur")
}
_CLOSING = set(")]}|‖⟩⌉⌋!′…⋯∞")


def mathml_of(latex: str, display: bool) -> Element:
    source = rewritten(latex)
    if not source.strip():
        raise InputError("It is empty.")
    try:
        root = convert_to_element(source, display="block" if display else "inline")
    except Exception as error:  # besides its own, it raises whatever a missing token leads to
        raise InputError(cause_of(error)) from None
    del root.attrib["xmlns"]
    root.set("mathcolor", "currentColor")
    for element in root.iter():
        if element.tag != "mtext" and (text := element.text or "").startswith("\\"):
            element.text = _symbol(text)
        _check(element)
        element.text = re.sub(r"&#x([0-9A-Fa-f]{1,5});", lambda m: chr(int(m[1], 16)), element.text or "")
        _refine_token(element)
    _refine(root, display)
    return root


def cause_of(error: Exception) -> str:
    return _CAUSES.get(type(error), _INCOMPLETE)


def _symbol(command: str) -> str:
    r"""latex2mathml leaves \big's bracket as typed, and lacks some that lessons had from matplotlib."""
    if code := convert_symbol(command):
        return f"&#x{code};"
    from matplotlib.mathtext import get_unicode_index

    try:
        return f"&#x{get_unicode_index(command):X};"
    except ValueError:
        raise InputError(f"There is no command {command}.") from None


def _check(element: Element) -> None:
    text = element.text or ""
    if element.tag != "mtext":
        if text == "&":
            raise InputError(r"An & stands in align or cases only. Write \& for the sign.")
        if text in ("{", "}", "^", "_"):
            raise InputError(_INCOMPLETE)
    if text == "&#x029F8;":
        raise InputError(r"\not cannot strike out this sign.")
    if len(element) != _PARTS.get(element.tag, len(element)):
        raise InputError(_INCOMPLETE)
    if not re.fullmatch(r"[a-zA-Z]*|#[0-9a-fA-F]{6}", colour := element.get("mathcolor", "")):
        raise InputError(f"There is no colour {colour}.")


def _refine(element: Element, display: bool) -> None:
    if element.tag == "mtable":
        lines = element.get("displaystyle") == "true"  # of a derivation, and not cases or a matrix
        element.attrib |= (
            {"rowspacing": "0.55em"} if lines else {"columnspacing": "1em", "displaystyle": "false"}
        )
    display = element.get("displaystyle", str(display).lower()) == "true"
    if element.tag in _WITH_LIMITS and display and element[0].get("class") == "limits":
        element.tag = _WITH_LIMITS[element.tag]
    if element.tag == "mover" and (accent := element[1]).text in _WIDE_ACCENTS:
        narrow = accent.get("stretchy") == "false"
        accent.text = accent.text.replace("^", "ˆ") if narrow else _WIDE_ACCENTS[accent.text]
    if element.tag in ("mrow", "mtd", "mstyle"):
        element[:] = _spaced(list(element))
    for index, child in enumerate(element):
        _refine(child, display and not (element.tag == "mfrac" or (index and element.tag in _PARTS)))


def _refine_token(token: Element) -> None:
    text = token.text or ""
    if text in _LARGE:
        token.attrib |= {"class": "limits" if text in "∑∏⋃⋂" else "name", "lspace": "0", "rspace": "0"}
    elif token.tag in ("mi", "mo") and re.fullmatch(r"[a-zA-Z][a-zA-Z\s]+", text):
        limits = text in ("lim", "sup", "inf", "max", "min") or token.get("movablelimits") == "true"
        token.tag, token.attrib = "mtext", {"class": "limits" if limits else "name"}
    elif text in ("∂", "∇", "∞"):
        token.tag, token.text = "mi", text.replace("∂", "𝜕")
    if text in _LARGE | _NOT_STRETCHING and "fence" not in token.attrib:
        token.set("stretchy", "false")
    if alphabet := _ALPHABETS.get(token.get("mathvariant", "")):
        token.text = styledstr(token.text or "", parse_variant(alphabet, MathVariant()))
        token.set("mathvariant", "normal")


def _spaced(row: list[Element]) -> list[Element]:
    """As in TeX: a thin space around ln or ∑, and none after a sign that follows no operand."""
    spaced = row[:1]
    for before, after in pairwise(row):
        left, right = _base(before), _base(after)
        operand_ends = (left.tag != "mo" or left.text in _CLOSING) and "class" not in left.attrib
        if after.tag == "mo" and after.text in ("−", "+", "±", "∓") and not operand_ends:
            after.set("form", "prefix")
        if after.tag != "mtext" and after.text in _SPACES:
            after.attrib |= dict(zip(("lspace", "rspace"), _SPACES[after.text], strict=True))
        operand_starts = right.tag != "mo" or "class" in right.attrib or right.text in ("|", "‖", "−")
        if ("class" in left.attrib and operand_starts) or ("class" in right.attrib and operand_ends):
            spaced.append(Element("mspace", width="0.167em"))
        spaced.append(after)
    return spaced


def _base(element: Element) -> Element:
    return _base(element[0]) if element.tag in (*_WITH_LIMITS, *_WITH_LIMITS.values()) else element
