"""The model file. Its records are its own, so that no change to the engine can change what one means."""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from core.base import validate
from core.base.errors import InputError
from core.base.files import first_bytes, replacing
from core.data.conventions import Conventions
from core.data.read_settings import Layout
from core.model.encoder import Encoder
from core.model.gradient_losses import Log, Squared
from core.model.loss import Exponential, Loss
from core.model.model import Combination, Model
from core.model.target import NUMBER, classes
from core.prediction.predictor import Predictor
from core.process.progress import report
from core.rules.bagging import Brier
from core.saving.codec import from_data, to_data
from core.saving.document import damage_named, versioned_content
from core.saving.model_rounds import read_round, round_data

NAME, VERSION = "boostgui model", 1
MAX_BYTES = 1_000_000_000
_LARGEST_SCORE = 1e307  # a link may double it, and take another from it
# What a score means, and a loss that reads it so.
_LINKS: dict[str, type[Loss]] = {
    "value": Squared,
    "log-odds": Log,
    "half log-odds": Exponential,
    "shares": Brier,
}


@dataclass(frozen=True)
class _Column:
    name: str
    categories: tuple[str, ...] | None
    unit: str


@dataclass(frozen=True)
class _Reading:
    names: tuple[str, ...]
    named: bool
    missing: tuple[str, ...]
    not_missing: tuple[str, ...]
    keep_spelling: bool
    encoding: str | None
    separator: str | None
    decimal: str | None
    header: int | None
    part: str | None
    examples: str | None


@dataclass(frozen=True)
class _Content:
    label: str
    classes: tuple[Any, ...]
    settings: dict[str, Any]
    columns: tuple[_Column, ...]
    reading: _Reading
    link: str
    threshold: float | None
    averages: bool
    start: tuple[float, ...]
    rounds: tuple[Any, ...]


_OF_LAYOUT = ("encoding", "separator", "decimal", "header", "part", "examples")
_OF_CELLS = ("names", "named", "missing", "not_missing", "keep_spelling")


def is_model_file(path: Path) -> bool:
    """To judge by its start."""
    return f'"{NAME}"'.encode() in first_bytes(path, 200)


def write_model(path: Path, predictor: Predictor) -> None:
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.writelines(line.encode(errors="backslashreplace") for line in _lines(predictor))
        if file.tell() > MAX_BYTES:
            raise InputError(f"This model would take over {MAX_BYTES // 10**6:,} MB. Use smaller trees.")


def read_model(path: Path) -> Predictor:
    if (start := first_bytes(path, 200)) and b"{" not in start:
        raise InputError(f"{path.name} is not a {NAME}, which is a JSON file.")
    data = versioned_content(path, NAME, VERSION, MAX_BYTES)
    with damage_named(path):
        content = from_data(_Content, data)
        _check(content)
        return _predictor(content)


def _lines(predictor: Predictor) -> Iterator[str]:
    """A line for each entry and for each round."""
    model, conventions = predictor.model, predictor.conventions
    columns = zip(model.encoder.columns, model.encoder.categories, strict=True)
    content = _Content(
        predictor.label,
        predictor.classes,
        dict(predictor.settings),
        tuple(_Column(name, values, conventions.units.get(name, "")) for name, values in columns),
        _Reading(**_some(conventions, _OF_CELLS), **_some(conventions.layout, _OF_LAYOUT)),
        _link(model.loss),
        predictor.threshold,
        model.combination.averages,
        tuple(np.broadcast_to(model.combination.start, model.target.score_shape).ravel().tolist()),
        (None,) * len(model.rounds),  # written one by one, below
    )
    try:
        _check(content)
        _check_size(model)
    except InputError as error:
        raise InputError(f"This model cannot be saved. {error}") from None
    entries = {"format": NAME, "version": VERSION, **to_data(content)}
    del entries["rounds"]
    yield "{\n"
    for key, value in entries.items():
        yield f'  "{key}": {json.dumps(value, ensure_ascii=False, allow_nan=False)},\n'
    yield '  "rounds": ['
    for at, round in enumerate(model.rounds):
        report("Saving the model", at / len(model.rounds))
        yield f"{',' * bool(at)}\n    {json.dumps(round_data(round), separators=(',', ':'), allow_nan=False)}"
    yield "\n  ]\n}\n"


def _some(record: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names}


def _link(loss: Loss) -> str:
    if loss.target == NUMBER:
        return "value"
    scores = loss.target.zero_scores(1)
    scores.flat[0] = 0.5
    for name, kind in _LINKS.items():
        if name != "value" and np.allclose(
            kind(loss.target).probabilities(scores), loss.probabilities(scores)
        ):
            return name
    raise InputError(f"A model file cannot say how the {loss.title} turns scores into probabilities.")


def _check(content: _Content) -> None:
    validate.one_of(content.link, "The link", _LINKS)
    names, count = [column.name for column in content.columns], len(content.classes)
    if count == 1 or (count == 0) != (content.link == "value"):
        raise InputError(f"The link {content.link!r} does not go with {count} classes.")
    if not all(isinstance(each, str) or _is_number(each) for each in content.classes):
        raise InputError("Each class must be a text, a number, true or false.")
    if not all(
        each is None or isinstance(each, str) or _is_number(each) for each in content.settings.values()
    ):
        raise InputError("Each of the settings must be a text, a number or null.")
    lists = [names, *(each.categories for each in content.columns if each.categories is not None)]
    if not all(lists) or any(len(set(each)) < len(each) for each in lists):
        raise InputError("The columns, and the categories of each, must be one or more that all differ.")
    if min(len(set(content.classes)), len(set(map(str, content.classes)))) < count:
        raise InputError("The classes must all differ.")
    if content.threshold is not None:
        validate.real_number(content.threshold, "The threshold", 0, 1, exclude="least most")
        if count != 2:
            raise InputError("A threshold needs two classes.")
    if len(content.start) != (count if count > 2 else 1):
        raise InputError("start must have a value for each score.")
    if not content.rounds:
        raise InputError("It has no rounds.")


def _is_number(value: object) -> bool:
    return (isinstance(value, int) and abs(value) < 2**64) or (
        isinstance(value, float) and math.isfinite(value)
    )


def _check_size(model: Model) -> None:
    largest = float(np.abs(model.combination.start).max())
    for round in model.rounds:
        votes = (float(np.abs(tree.value[tree.leaves]).max()) for tree in round.trees)
        largest += abs(round.scale) * max(votes, default=1.0)
    if isinstance(model.loss, Brier) and largest > len(model.rounds) ** model.combination.averages + 1e-6:
        raise InputError("Its class shares would be above 1.")
    if not largest < _LARGEST_SCORE:
        raise InputError("Its scores would be too large to compute with.")


def _predictor(content: _Content) -> Predictor:
    columns = content.columns
    encoder = Encoder(tuple(each.name for each in columns), tuple(each.categories for each in columns))
    target = classes(len(content.classes)) if content.classes else NUMBER
    rounds = []
    for at, data in enumerate(content.rounds):
        report("Reading the model", at / len(content.rounds))
        rounds.append(read_round(data, f"rounds[{at}]", target, len(encoder.features)))
    combination = Combination(np.reshape(content.start, target.score_shape), content.averages)
    model = Model(encoder, _LINKS[content.link](target), combination, rounds)
    _check_size(model)
    conventions = Conventions(
        Layout(**_some(content.reading, _OF_LAYOUT)),
        units={each.name: each.unit for each in columns if each.unit},
        **_some(content.reading, _OF_CELLS),
    )
    return Predictor(model, content.label, content.classes, conventions, content.settings, content.threshold)
