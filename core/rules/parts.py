"""What a rule declares about itself, and what it is handed in order to explain a round."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from core.base.exact import Exact
from core.base.notation import Notation
from core.base.numeric import Bools, Floats
from core.base.options import Option
from core.base.palette import CurveStyle
from core.base.typeset import Line
from core.model.round import Round
from core.model.sample import Sample
from core.model.target import Labels

# Every round is shown in four steps, which each rule names in its own words: what the rows ask for, the
# hypothesis chosen, what follows from it, and the new model.
WEIGHTS, CHOICE, REWEIGHTING, VOTE = STEPS = range(4)
START, NEXT_ROUND = -1, len(STEPS)  # in the place of a step: before the first, and after the last

RowLoss = Callable[[Labels, Floats], Floats]  # per row, from labels and scores

LEARNING_RATE = Option(
    "learning_rate", "Learning rate", "The learning rate", 1.0, most=1, exclude="least", symbol="ν"
)


@dataclass(frozen=True)
class Quantity:
    """One of `Round.numbers`: a column of the table of rounds, a key of the JSON, a part of the headline."""

    key: str
    symbol: str
    about: str
    step: int = CHOICE  # in which it is found
    logarithmic: bool = False  # the round holds its logarithm, since it underflows in long runs
    in_headline: bool = True
    heading: str = ""  # in the table, if not the symbol
    column: str = ""  # in CSV, if not the key
    shown: Callable[[Round], float] | None = None  # where people are shown another value than scripts

    def of(self, round: Round) -> float:
        return self.shown(round) if self.shown else round.numbers[self.key]


@dataclass(frozen=True)
class Curve:
    """A rule's own curve: the mean of a loss over rows, or else the round's number with this key."""

    key: str
    style: CurveStyle
    loss: RowLoss | None = None
    on_test_rows: bool = False
    logarithmic: bool = False
    # Takes the place of `loss` where that is known only from the run's last round.
    final_loss: Callable[[Round], RowLoss] | None = None


@dataclass(frozen=True)
class Emphasis:
    """What says how much a row matters to the next round."""

    noun: str  # "weight"
    symbol: str  # "D"
    about: str  # "normalised to sum 1"
    signed: bool = False
    whole: bool = False  # it counts

    @property
    def relative(self) -> bool:
        """Whether only its ratios between rows matter."""
        return not (self.signed or self.whole)


@dataclass(frozen=True)
class Statement:
    """A line of a rule's pseudocode. Its formulas are for `Notation.written`, where # is the round."""

    step: int  # or START, before the rounds; or NEXT_ROUND, after them
    line: Line
    found: Callable[["Scene"], str] | None = None  # what it comes to in a round, in a few characters


def value_of(key: str, name: str = "=") -> Callable[["Scene"], str]:
    """For a statement that finds one of `Scene.number`."""
    return lambda scene: f"{name} {scene.number(key).text}"


class ExactRun(Protocol):
    """A run in rational arithmetic. Each method gives None past the rounds that are short enough to read."""

    def number(self, key: str, t: int, notation: Notation) -> Exact | None: ...

    def emphasis(self, rounds: int, row: int, notation: Notation) -> Exact | None: ...

    def node(self, key: str, t: int, node: int) -> Exact | None: ...


class Scene(Protocol):
    """Round t of one model, with its numbers as they are shown: in a notation, and perhaps exactly."""

    @property
    def t(self) -> int: ...

    @property
    def round(self) -> Round: ...

    @property
    def sample(self) -> Sample: ...

    @property
    def notation(self) -> Notation: ...

    @property
    def mistakes(self) -> Bools:
        """The training rows that this round's classifier gets wrong."""

    @property
    def choice(self) -> str:
        """This round's hypothesis in a few words: of a tree, its first question."""

    @property
    def training_error_title(self) -> str: ...

    def number(self, key: str) -> Exact:
        """A quantity or a curve, or "squares" for Σe²."""

    def before(self, key: str) -> Exact:
        """The training error, the training loss or Σe², before this round."""

    def scores(self, rounds: int) -> Floats:
        """Of the sample's rows."""

    @property
    def tree_number(self) -> int:
        """Which of the round's trees is meant."""

    def node(self, key: str, node: int) -> Exact:
        """Of that tree: "rows", "cost", "gain", "G", "H", "value", or the "addition" to the score."""

    def counts_in(self, node: int) -> Floats:
        """How often each row counts there."""

    def log_emphasis(self, rounds: int) -> Floats:
        """The logarithm of the size of each row's, after so many rounds."""

    def emphasis(self, rounds: int, row: int) -> Exact: ...

    def weight_sum(self, rounds: int) -> Exact: ...

    def row_name(self, row: int) -> str: ...
