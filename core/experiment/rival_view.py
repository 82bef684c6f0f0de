"""What the rivals' views show, beyond what the experiment decides."""

from dataclasses import dataclass, field

from core.rivals.network.line import LineTarget


@dataclass(frozen=True)
class RivalView:
    regress_on: str | None = None  # the feature that least squares predicts from the others; None: the labels
    refits: bool = False  # also get the leave-one-out score by refitting, and time both ways
    line: LineTarget = field(default_factory=LineTarget)
