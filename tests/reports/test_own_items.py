"""Views added to a report, the order of its items, and formulas in its comments."""

from dataclasses import replace

import pytest

from core.base.errors import InputError
from core.data.source import DataSource
from core.experiment import Experiment
from core.reports.chapter import ResultCache, headings
from core.reports.latex import latex_prose
from core.reports.latex_formulas import harmless
from core.reports.settings import AddedView, Arrangement, Report, Section
from core.rules.settings import Boosting
from core.saving.codec import from_data, to_data
from core.saving.report_outline import Outline
from core.saving.saved import Saved

FOUR, TWO = (Experiment(DataSource("four-points"), boosting=Boosting(rounds)) for rounds in (4, 2))


@pytest.mark.parametrize(
    "formula",
    [
        r"\input{other}",
        r"\text{\write18{ls}}",
        r"\csname input\endcsname x",
        "^^5cinput x",
        r"x\) \(y",
        r"x\] y",
        "x} {y",
        "x % y",
        r"\begin{document}\end{document}",
        r"\begin{cases} x \end{aligned}",
        r"\def\x{\x}\x",
        "a & b",
        "x\\",
    ],
)
def test_no_formula_brings_a_command_into_latex(formula):
    assert harmless(formula) is None


def test_comments_in_latex():
    assert latex_prose(r"So $\alpha ≤ \tfrac12$, 5% of $5 or $10.") == (
        "\nSo \\(\\alpha \\ensuremath{\\leq} \\tfrac12\\), 5\\% of \\$5 or \\$10.\n"
    )
    assert latex_prose("$$\\begin{align} a &= b \\\\\n c &= d \\end{align}$$").strip() == (
        r"\[ \begin{aligned} a &= b \\ c &= d \end{aligned} \]"
    )
    assert latex_prose(r"$\input{x}$").strip() == r"\$\textbackslash{}input\{x\}\$"


def test_sections_with_one_heading_name_what_differs():
    cache, ten = ResultCache(), Experiment(DataSource("ten-points"), boosting=Boosting(2))
    chapters = [cache.chapter(Section(each, exhibits=("rounds",))) for each in (FOUR, ten, TWO)]
    plain = [each.heading for each in chapters]
    assert headings(chapters) == [f"{plain[0]}, rounds = 4", plain[1], f"{plain[0]}, rounds = 2"]
    assert len(set(headings(chapters[:1] * 2))) == 2


def test_a_view_passes_into_the_next_section_with_its_comment_and_is_saved_there():
    outline = Outline(Saved(FOUR, pinned=(TWO,)))
    outline.add_view(AddedView("canvas", FOUR))
    outline.add_view(AddedView("canvas", TWO))
    outline.comments[outline.places()[0]] = {"view-canvas-1": "Mine"}
    outline.move([["errors", "view-canvas-1"], ["errors", "view-canvas-1"]], 0, "view-canvas-1", 1)
    saved = from_data(Saved, to_data(outline.reproducing(Report())))
    first, second = Outline(saved).sections()
    assert not first.arrangement.views and not first.comments
    assert [each.experiment for each in second.arrangement.views] == [TWO, FOUR]
    assert second.arrangement.order == ("view-canvas-2", "errors", "view-canvas-1")
    assert second.comments == {"view-canvas-2": "Mine"}


def test_an_order_passes_over_what_is_gone_and_keeps_what_is_new():
    arrangement = Arrangement(order=("c", "gone", "a"), removed=("b",))
    assert arrangement.applied_to(["a", "b", "c", "new"]) == ["c", "a", "new"]


def test_a_views_name_cannot_lead_out_of_the_folder():
    with pytest.raises(InputError, match="name of a view"):
        from_data(AddedView, to_data(replace(AddedView("canvas", FOUR), name="../x")))
