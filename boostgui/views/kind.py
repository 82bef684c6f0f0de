"""What the window knows of a view before it is built: its words, its group, and when it applies."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from core.base.notation import SCHAPIRE
from core.base.wording import capitalised
from core.experiment.result import Result

# The user's questions, in the order in which views are offered.
ROUND, QUALITY, LEARNT, RIVALRY = GROUPS = (
    "What a round does",
    "How good the model is",
    "What it has learnt",
    "Its rivals",
)


@dataclass(frozen=True)
class ViewKind:
    """In `title` and `about`, EMPHASIS stands for the rule's word: weight, residual or count."""

    title: str
    place: str | Callable[..., object]  # itself, or "module:name" in this package, imported when first shown
    about: str
    group: str = LEARNT
    applies: Callable[[Result], bool] = lambda _: True
    # Where it does not: its other form, which keeps its key, or the key of the view that stands in.
    otherwise: "ViewKind | str" = "rounds"
    tabbed: bool = True  # else it is too large for a tab of its own
    needs_pinned: bool = False  # it has a tab only while a run is pinned
    has_rounds: bool = True  # else the cursor does not change it
    fits: tuple[str, ...] = ()  # the rivals that it fits by itself, ticked or not

    def form(self, result: Result | None) -> "ViewKind | str":
        """As it is offered for this run, or else its stand-in."""
        if result and not self.applies(result):
            return self.otherwise if isinstance(self.otherwise, str) else self.otherwise.form(result)
        noun = result.method.rule.emphasis_kind(SCHAPIRE).noun if result else "weight"
        title, about = (each.replace("EMPHASIS", noun) for each in (self.title, self.about))
        return replace(self, title=capitalised(title), about=about)
