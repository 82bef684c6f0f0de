"""All that predicting needs, and no training row: what a model file holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from core.base.errors import InputError
from core.base.numeric import TAU, Floats, Ints
from core.base.options import Value
from core.base.wording import plural
from core.data.conventions import Conventions
from core.experiment.result import Result
from core.fast.loader import LOADER
from core.learners.logistic import Linear
from core.model import bulk
from core.model.model import Model
from core.rules import RULES
from core.rules.base import Method

Class = str | int | float | bool
_SECONDS_PER_DESCENT = 5e-7  # of a row down a large tree, without the compiled code


@dataclass(frozen=True, eq=False)
class Predictor:
    model: Model  # its categories are text
    label: str
    classes: tuple[Class, ...]  # by code; none for a number
    conventions: Conventions = field(default_factory=Conventions)
    settings: Mapping[str, Value] = field(default_factory=dict)  # a record only: they change no prediction
    threshold: float | None = None  # of two classes, the second is predicted above this probability

    def __post_init__(self) -> None:
        if not all(round.trees or isinstance(round.hypothesis, Linear) for round in self.model.rounds):
            raise own_learner_error()

    def with_missing(self, spellings: Sequence[str]) -> "Predictor":
        """Beyond the training file's."""
        missing = (*self.conventions.missing, *spellings)
        return replace(self, conventions=replace(self.conventions, missing=missing))

    def prepare(self, rows: int) -> None:
        """Get the compiled code, where so many rows make that worth the wait."""
        if large := sum(not bulk.is_small(tree) for round in self.model.rounds for tree in round.trees):
            LOADER.prepare(rows * len(self.model.encoder.features), large, rows * _SECONDS_PER_DESCENT)

    def codes(self, scores: Floats) -> Ints:
        """Each row's predicted class."""
        return self.model.target.codes(self.model.loss.predict(scores, self.threshold))

    def __str__(self) -> str:
        rule = RULES.get(str(self.settings.get("algorithm")))
        rounds, columns = plural(len(self.model.rounds), "round"), len(self.model.encoder.columns)
        text = f"{rule.title if rule else 'A model'}, {rounds}: {self.label} from {plural(columns, 'column')}"
        return text if self.threshold is None else f"{text}, at a threshold of {self.threshold:g}"


def own_learner_error() -> InputError:
    return InputError(
        "This model cannot be saved or used on a new file, because its weak learner is your own code, and a "
        "model file holds only numbers, so that opening it runs nothing. Use stumps, trees or logistic "
        "regression."
    )


def predictor_of(result: Result, t: int | None = None) -> Predictor:
    """The model on all rows after t rounds; by default, all so far."""
    task, model = result.task, result.fit.counted_model(t)
    settings = settings_of(result.method, model)
    classes = typed_classes(task.class_names)
    return Predictor(
        model, task.dataset.label, classes, task.dataset.conventions, settings, result.method.threshold
    )


def settings_of(method: Method, model: Model) -> dict[str, Value]:
    named = {"algorithm": method.rule.name, "learner": method.learner_name}
    return {
        **named,
        "rounds": len(model.rounds),
        **method.options,
        "seed": method.seed,
        "balance": method.balance,
    }


def typed_classes(names: tuple[str, ...]) -> tuple[Class, ...]:
    """Whole numbers if they all are, as pandas would read them."""
    digits = [name.removeprefix("-") for name in names]
    whole = all(each.isdecimal() and len(each) < 19 for each in digits)
    return tuple(map(int, names)) if whole and all(str(int(name)) == name for name in names) else names


def settled(scores: Floats) -> Floats:
    """Make ties within τ exact, so that the sign or the argmax of the scores is the prediction."""
    tie = 0.0 if scores.ndim == 1 else scores.max(axis=1, keepdims=True)
    return np.where(np.abs(scores - tie) <= TAU, tie, scores)
