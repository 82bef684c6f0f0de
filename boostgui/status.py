"""What the workspace tells the user about its work and its troubles."""

import traceback
from dataclasses import dataclass

from boostgui.run_job import PanelError
from core.base.errors import InputError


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
            return cls(str(error), error.place if isinstance(error, PanelError) else place)
        if isinstance(error, MemoryError):
            return cls("There is not enough memory for this job. Use less data or fewer rounds.", place)
        text = f"Something went wrong inside boostgui: {type(error).__name__}: {error}"
        return cls(text.partition("\n")[0], details="".join(traceback.format_exception(error)))
