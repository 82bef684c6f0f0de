"""What the workspace tells the user about its work and its troubles."""

import traceback
from dataclasses import dataclass

from boostgui.run_job import PanelError
from core.base.errors import InputError
from core.base.remedies import Setting, reworded

CONTROLS: dict[Setting, str] = {
    "algorithm": "under “Rule”",
    "categories": "under “Selected”",
    "cut": "under “Cut at”",
    "decimal": "under “Decimal mark”",
    "encoding": "under “Encoding”",
    "header": "under “Names in line”",
    "ignore": "under “Selected”",
    "label": "under “Predict”",
    "labels_file": "under “Labels”",
    "learner": "under “Weak learner”",
    "missing": "under “Also missing”",
    "negative": "the “−1” button",
    "not_missing": "under “Not missing”",
    "positive": "the “+1” button",
    "nested": "tick “Nested”",
    "protocol": "under “Evaluation”",
    "results": "with “Open…”",
    "target": "under “Predict”",
    "test_file": "under “Test set”",
    "test_labels_file": "under “Test labels”",
    "test_where": "under “Marked in”",
}


def with_controls(message: str) -> str:
    """A message of the engine's, with the control for each setting that it names."""
    return reworded(message, lambda setting, _: CONTROLS[setting])


@dataclass(frozen=True)
class Status:
    doing: str = ""  # empty at rest
    share: float | None = None
    seconds_left: float | None = None
    seconds_taken: float | None = None  # by the result shown
    stopped: bool = False


@dataclass(frozen=True)
class Failure:
    text: str
    place: str = "window"  # or the panel that shows it: "data", "boosting", "evaluation", "run"
    details: str = ""  # for a bug report

    @classmethod
    def of(cls, error: BaseException, place: str = "window") -> "Failure":
        if isinstance(error, InputError):
            return cls(with_controls(str(error)), error.place if isinstance(error, PanelError) else place)
        if isinstance(error, MemoryError):
            return cls("There is not enough memory for this job. Use less data or fewer rounds.", place)
        text = f"Something went wrong inside boostgui: {type(error).__name__}: {error}"
        return cls(text.partition("\n")[0], details="".join(traceback.format_exception(error)))
