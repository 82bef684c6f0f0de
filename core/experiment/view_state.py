"""What is on screen, as one frozen record. With an Experiment, it reproduces a picture."""

from dataclasses import dataclass, field

from core.experiment.rival_view import RivalView
from core.rules.parts import VOTE

ALL_ROWS = -1
LAYERS = ("points", "weights", "learner", "sum", "test", "truth", "flipped")


@dataclass(frozen=True)
class ViewState:
    round: int | None = None  # None: the last one, however far the run has got
    step: int = VOTE
    replicate: int | None = None  # from 0, or ALL_ROWS. None: the protocol's usual model
    panes: tuple[str, ...] = ("canvas", "curves")  # one or two views, side by side
    tab: str = "rounds"
    enlarged: str | None = None  # a view that takes the place of all the others
    side_by_side: bool = False  # the first pinned run beside this one, in the first view
    sliders: tuple[str, ...] = ()  # the settings that a presented screen offers
    layers: tuple[str, ...] | None = None  # of the canvas. None: its usual ones
    zoom: tuple[float, float, float, float] | None = None  # left, right, bottom, top. None: all points
    equal_axes: bool | None = None  # None: where the features share a unit
    axes: tuple[int, int] | None = None  # None: the two features used most
    selection: int | None = None  # a point of the model shown, from 0
    feature: int | None = None  # the one looked at closely. None: the one with most of Σα
    tree: int = 0  # where a round has one for each class: the one shown
    node: int | None = None  # of that tree: the one pointed at
    columns: tuple[str, ...] = ()  # one or two, for partial dependence. None: the most important
    shown_class: int = 0  # whose score two columns show, among more than two classes
    notation: str = "schapire"
    exact: bool = False
    hide_future: bool = False
    trial_alpha: float | None = None  # in Schapire's notation
    trial_threshold: float | None = None  # being dragged, and not yet the experiment's
    verdict_plot: str = "roc"  # beside the confusion matrices
    # The plot of curves.
    spread: str = "sd"
    error_bars: bool = True  # else bands
    single_replicates: bool = False
    hidden_curves: tuple[str, ...] = ()  # of every run drawn, such as "train" or "bound"
    edge_bound: bool = False
    losses: bool = False  # in a plot of their own
    log_errors: bool = False
    log_rounds: bool = False
    bootstrap_error: str = "test"  # or "all_rows", "e632"
    rivals: RivalView = field(default_factory=RivalView)
