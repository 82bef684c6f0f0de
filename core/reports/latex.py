"""Tables, figures and comments as LaTeX. A table needs no package."""

import re
import unicodedata

from core.base.exact import Exact
from core.base.typeset import Math
from core.reports.exhibit import Printed, PrintedTable, printable
from core.reports.latex_formulas import harmless
from core.reports.prose import can_be_set, line_of

# LaTeX has a command for each Greek letter that looks like no Latin one.
_SMALL_GREEK = "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi"
_SMALL_GREEK += " pi rho varsigma sigma tau upsilon phi chi psi omega"
_CAPITAL_GREEK = "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
_GREEK = zip("αβγδεζηθικλμνξπρςστυφχψωΓΔΘΛΞΠΣΥΦΨΩ", f"{_SMALL_GREEK} {_CAPITAL_GREEK}".split(), strict=True)
_MATH = {
    **{letter: f"\\{name}" for letter, name in _GREEK},
    "∏": r"\prod",
    "√": r"\surd",
    "≈": r"\approx",
    "≠": r"\neq",
    "−": "-",
    "±": r"\pm",
    "×": r"\times",
    "·": r"\cdot",
    "≤": r"\leq",
    "≥": r"\geq",
    "∞": r"\infty",
    "→": r"\rightarrow",
    "½": r"\frac{1}{2}",
    "⁻": "^-",
    "ₜ": "_t",
    "ₘ": "_m",
    "ᵐ": "^m",
    "⁽": "^(",
    "⁾": "^)",
    **{mark: f"_{digit}" for digit, mark in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    **{mark: f"^{digit}" for digit, mark in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
}
_IN_A_FORMULA = str.maketrans({mark: rf"\ensuremath{{{formula}}}" for mark, formula in _MATH.items()})
_NAMED = {"\\": "backslash", "~": "asciitilde", "^": "asciicircum", "<": "less", ">": "greater", "|": "bar"}
_ESCAPES = str.maketrans(
    {
        **{mark: f"\\{mark}" for mark in "#$%&_{}"},
        **{mark: f"\\text{name}{{}}" for mark, name in _NAMED.items()},
        **{mark: f"${formula}$" for mark, formula in _MATH.items()},
        # After \\ the first two would be read as its options; the others form ligatures.
        **{mark: f"{{{mark}}}" for mark in "[*`'"},
        '"': r"\texttt{\char34}",
        "–": r"\textendash{}",
        "’": "{'}",
        "…": r"\dots{}",
        "\n": " ",
    }
)


def latex_text(text: str) -> str:
    """pdfLaTeX knows é, but not the e and separate accent that macOS may write."""
    return re.sub(r"-(?=-)", "-{}", printable(unicodedata.normalize("NFC", text)).translate(_ESCAPES))


def latex_table(sheet: PrintedTable, caption: str) -> str:
    heading, *rows = (" & ".join(map(_cell, row)) + r" \\" for row in sheet.rows)
    lines = [
        r"\begin{table}[htbp]",
        r"\renewcommand{\arraystretch}{1.3}",
        rf"\caption{{{latex_text(caption)}}}",
        r"\smallskip\small\setlength{\tabcolsep}{4pt}",
        r"\centerline{%",  # a table that is wider than the text then uses both margins
        rf"\begin{{tabular}}{{{sheet.alignment}}}",
        *(r"\hline", heading, r"\hline", *rows, r"\hline"),
        r"\end{tabular}}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def latex_figure(file: str, caption: str) -> str:
    lines = [
        r"\begin{figure}[htbp]",
        rf"\centerline{{\includegraphics{{{file}}}}}",
        rf"\caption{{{latex_text(caption)}}}",
        r"\end{figure}",
    ]
    return "\n".join(lines) + "\n"


def latex_prose(text: str) -> str:
    """A comment, as paragraphs of its own."""
    written = "".join(map(_piece, line_of(text)))
    return written and f"\n{written}\n"


def _piece(piece: str | Math) -> str:
    if isinstance(piece, str):
        return "\n\n".join(map(latex_text, re.split(r"\n\s*\n", piece)))
    formula = harmless(piece.latex) if can_be_set(piece) else None
    if formula is None:
        return latex_text(str(piece))
    formula = formula.translate(_IN_A_FORMULA)  # also within \text
    return rf"\[ {formula} \]" if piece.display else rf"\({formula}\)"


def _cell(cell: Printed) -> str:
    return f"${cell.latex}$" if isinstance(cell, Exact) else latex_text(cell)
