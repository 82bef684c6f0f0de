"""The canvas's layers: which apply, which are shown, and those that a toy's own knowledge adds."""

from core.analysis.moment import Moment
from core.analysis.pictures.ground import Ground
from core.analysis.pictures.marks import Key, Marks
from core.analysis.words import numbers
from core.base.wording import capitalised
from core.experiment.view_state import LAYERS, ViewState


def offered_layers(moment: Moment, ground: Ground) -> dict[str, str]:
    """With their titles."""
    method = moment.fit.method
    learner = "stump" if method.uses_stumps else "tree" if method.learner_name == "tree" else "learner"
    titles = {
        "points": "points",
        "weights": f"{numbers.emphasis_kind(moment).noun}s",
        "learner": f"this round's {learner}",
        "sum": "the mean so far" if method.rule.averages else "the sum so far",
        "test": "test points" * bool(len(ground.at.test)),
        "truth": _truth_name(ground) * bool(ground.truth),
        "flipped": f"{_spoilt_name(ground)}s" * bool(ground.spoilt.any()),
    }
    return {name: capitalised(title) for name, title in titles.items() if title}


def chosen_layers(view: ViewState, ground: Ground) -> set[str]:
    """Usually, flipped labels are yet to be revealed, and a number's test points would only crowd it."""
    if view.layers is not None:
        return set(view.layers)
    crowded = ground.of_number and (ground.truth is not None or not ground.is_profile)
    return set(LAYERS) - {"flipped", "test" * crowded}


def truth_layer(ground: Ground, layers: set[str]) -> tuple[Marks, list[Key]]:
    if not (ground.truth and "truth" in layers):
        return {}, []
    line = ground.truth
    return {"truth": line}, [Key(_truth_name(ground), line.colour, line.dashes, width=line.width)]


def spoilt_keys(ground: Ground, layers: set[str]) -> list[Key]:
    return [Key(_spoilt_name(ground), "ink", marker="x")] * bool("flipped" in layers and ground.spoilt.any())


def _truth_name(ground: Ground) -> str:
    return (
        "true curve"
        if ground.is_profile
        else "true boundary"
        if ground.is_whole
        else "best boundary in this plane"
    )


def _spoilt_name(ground: Ground) -> str:
    return "outlier" if ground.of_number else "flipped label"
