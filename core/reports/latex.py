"""A printed table as LaTeX that needs no package."""

import re

from core.analysis.exact import Exact
from core.reports.exhibit import Printed, Sheet, printable

_MATH = {
    "ε": r"\varepsilon",
    "α": r"\alpha",
    "γ": r"\gamma",
    "Σ": r"\Sigma",
    "∏": r"\prod",
    "−": "-",
    "±": r"\pm",
    "×": r"\times",
    "·": r"\cdot",
    "≤": r"\leq",
    "≥": r"\geq",
    "∞": r"\infty",
    "→": r"\rightarrow",
    "½": r"\frac{1}{2}",
    "²": "^2",
    "ₜ": "_t",
    **{mark: f"_{digit}" for digit, mark in enumerate("₀₁₂₃₄₅₆₇₈₉")},
}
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
    return re.sub(r"-(?=-)", "-{}", printable(text).translate(_ESCAPES))


def latex_table(sheet: Sheet, caption: str) -> str:
    heading, *rows = (" & ".join(map(_cell, row)) + r" \\" for row in sheet.rows)
    lines = [
        r"\begin{table}[htbp]",
        r"\centering",
        r"\renewcommand{\arraystretch}{1.3}",
        rf"\caption{{{latex_text(caption)}}}",
        rf"\begin{{tabular}}{{{sheet.alignment}}}",
        *(r"\hline", heading, r"\hline", *rows, r"\hline"),
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def _cell(cell: Printed) -> str:
    return f"${cell.latex}$" if isinstance(cell, Exact) else latex_text(cell)
