import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.base.errors import InputError
from core.base.formulas.mathml import mathml_of
from core.base.typeset import Math, typeset


def signs(latex):
    return "".join(mathml_of(latex, True).itertext())


@pytest.mark.parametrize(
    ("latex", "read"),
    [
        (r"a \le \tfrac12", "a≤12"),
        (r"\operatorname{sign}(x) \operatorname*{arg\,max}_h", "sign(x)arg maxh"),
        (r"\text{5\% if $x<0$, or {\frac{1}{4}} <b>}", "5% if x<0, or 14 <b>"),
        (r"\text{\% of all}", "% of all"),
        ("\\begin{align} [a] &= b \\label{x} \\\\[2mm]\n\t&= c \\nonumber \\end{align}", "[a]=b=c"),
        (r"\begin{aligned} {c} &= 1 \end{aligned}", "c=1"),
        (r"\begin{cases} 1 & x \\ 0 & y \end{cases}", "{1x0y"),
        (r"\mathbb{R} \mathbbm 1 \mathbf{1}", "ℝ𝟙𝟏"),
        (r"\Big\{ a \not= b \Big\}", "{a≠b}"),
        (r"\AA \dag \hspace{1} \widebar x", "Å†x―"),  # of matplotlib, which set the lessons of format 1
    ],
)
def test_a_formula_keeps_every_sign_and_gains_none(latex, read):
    assert signs(latex) == read and "<path" in typeset(Math(latex, True)).svg


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\alhpa", r"no command \alhpa"),
        (r"\mathfoo{x}", r"no command \mathfoo"),
        (r"\begin{foo}x\end{foo}", "no environment foo"),
        (r"\frac{1}{2", "{ lacks its }"),
        ("a}", "} closes nothing"),
        (r"\left( a", r"lacks its \right"),
        (r"\begin{cases} a \end{align}", r"lacks its \end{cases}"),
        (r"\frac{1}", "lacks what should follow"),
        ("{x^}", "lacks what should follow"),
        ("x_1_2", "two subscripts"),
        ("5% of x", r"Write \%"),
        ("a & b", "align or cases"),
        (r"\text{\alpha}", "between dollars"),
        (r"\def\a{\a\a}\a", "cannot define"),
        (r"\text{漢}", "font has no"),
        (r"\hspace{9999em}", "over 200"),
        ("{" * 13 + "}" * 13, "12 deep"),
        (r"\sqrt" * 390 + " x", "deep"),
        (r"\begin{cases}" * 11 + "x" * 50 + r"\end{cases}" * 11, "deep"),
        ("x" * 2001, "2,000 characters"),
        (" ", "empty"),
    ],
    ids=lambda value: value[:20],
)
def test_a_formula_that_cannot_be_set_says_why(latex, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        typeset(Math(latex))


def test_the_baseline_is_under_the_letters_and_display_style_is_taller():
    x, y = typeset(Math("x")), typeset(Math("y"))
    assert x.depth < 0.05 and 0.2 < y.depth < 0.3
    assert x.height - x.depth == pytest.approx(y.height - y.depth, abs=0.02)
    for latex in (r"\frac12", r"\sum_i^n", r"\arg\min_h"):
        assert typeset(Math(latex, True)).height > 1.2 * typeset(Math(latex)).height


_PIECES = [*"x1{}^_&$'(| ", r"\\", r"\frac", r"\sqrt", r"\left", r"\right", r"\text", r"\hat", r"\big", "\\"]


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(_PIECES), max_size=8).map(" ".join), st.booleans())
def test_any_formula_is_set_with_all_its_letters_or_refused(latex, display):
    try:
        formula = typeset(Math(latex, display))
    except InputError:
        return
    assert 0 < formula.width < 30 and 0 < formula.height < 30
    assert signs(latex).count("x") == latex.split().count("x")
