"""What a script can observe of boostgui, through the public interface alone."""

import contextlib
import dataclasses
import inspect
import io
import json
import re
from pathlib import Path

import numpy as np
import pandas as pd

import core
from boostgui.cli.main import main

HERE = Path(__file__).parent
RELEASES = sorted(path for path in HERE.iterdir() if (path / "commands.json").exists())


def printed(*arguments):
    out = io.StringIO()
    with contextlib.chdir(HERE), contextlib.redirect_stdout(out), contextlib.suppress(SystemExit):
        assert main(list(arguments)) == 0
    return out.getvalue()


def json_of(command):
    return json.loads(printed("run", *command.split(), "--json"))


def flags(command):
    """Each flag in the help: whether it takes a value, and its listed choices."""
    lines = re.findall(r"^  (?:-\w, )?(--[\w-]+)( \S+)?", printed(*command.split(), "--help"), re.MULTILINE)
    return {
        flag: {"value": bool(value), "choices": dict.fromkeys(re.findall(r"[\w-]+", value) * ("{" in value))}
        for flag, value in lines
    }


def listed_names():
    return dict.fromkeys(re.findall(r"^  (\S+)", printed("list"), re.MULTILINE))


def signatures():
    found = {name: getattr(core, name) for name in core.__all__ if name != "InputError"}
    for owner in [each for each in found.values() if inspect.isclass(each)]:
        for name in dir(owner):
            member = getattr(owner, name)
            if name[0] != "_" and inspect.isfunction(member) and member.__module__.startswith("core"):
                found[f"{owner.__name__}.{name}"] = member
    return {name: _parameters(each) for name, each in found.items()}


def _parameters(function):
    def described(place, parameter):
        default = parameter.default
        return {
            "place": place if parameter.kind is parameter.POSITIONAL_OR_KEYWORD else parameter.kind.name,
            "default": "required"
            if default is parameter.empty
            else getattr(default, "__name__", repr(default)),
        }

    parameters = inspect.signature(function).parameters
    return {name: described(place, each) for place, (name, each) in enumerate(parameters.items())}


def plain(value):
    if dataclasses.is_dataclass(value):
        return {f.name: plain(getattr(value, f.name)) for f in dataclasses.fields(value) if f.name[0] != "_"}
    if hasattr(value, "items"):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return [plain(each) for each in value]
    return plain(value.tolist()) if hasattr(value, "tolist") else value


def function_results():
    table = pd.read_csv(HERE / "table.csv").dropna()
    X, y = table[["age", "dose"]].to_numpy(), np.where(table["outcome"] == "yes", 1, -1)
    counts = np.arange(len(y)) % 3 != np.arange(3)[:, None]
    alpha, stumps = core.adaboost(X, y, 4, learning_rate=0.5)
    network, svm = core.as_network(X, alpha, stumps), core.baseline("tree", X, y, counts, max_depth=2)
    built = core.threshold_network("x*x", 0, 1, lipschitz=2, epsilon=0.25)
    return plain(
        {
            "train": core.train(X, np.arange(len(y)), y),
            "stump": [stumps[0].votes, stumps[0].flipped(), stumps[0].predict(X[:5])],
            "classify": core.classify(X[:5], core.Stump(0, 40.0, 1, -1)),
            "adaboost": [alpha, stumps],
            "agg_class": core.agg_class(X[:8], alpha, stumps),
            "error_curves": core.error_curves(X, y, counts, 3, algorithm="gentle"),
            "error_curves of trees": core.error_curves(X, y, counts, 3, learner="tree", depth=1),
            "baseline": [svm, svm.scores(X[:5]), svm.classify(X[:5])],
            "least_squares": core.least_squares(X[:6], y[:6]),
            "gram_matrix": core.gram_matrix("linear + 1", X[:2]),
            "as_network": [network.units, network.inputs, network.weights, network.biases],
            "network's output": [network.output_weights, network.scores(X[:5])],
            "threshold_network": [built.network.units, built.worst_error],
        }
    )


def frame():
    table = pd.read_csv(HERE / "table.csv")
    return table[["age", "dose", "colour"]], table


def model_results(model):
    X = frame()[0].head(6).assign(colour=["red", None, "never seen", "blue", "green", "red"])
    stumps = [each.hypothesis for each in model.rounds_ if hasattr(each.hypothesis, "votes")]
    return plain(
        {
            "parameters": {key: value for key, value in model.get_params().items() if key != "learner"},
            "attributes": [model.classes_, model.features_, model.stop_, model.feature_names_in_],
            "rounds": [[each.epsilon, each.alpha, each.z] for each in model.rounds_],
            "stumps": [
                [h.feature, h.threshold, h.votes.below, h.votes.above, h.votes.missing] for h in stumps
            ],
            "scores": model.decision_function(X),
            "labels": model.predict(X),
            "probabilities": model.predict_proba(X[:2]),
            "first stage": next(model.staged_decision_function(X[:2])),
        }
    )


def broken(promised, found, where=""):
    """The places where `found` lacks or changes what was promised. It may have further keys."""
    if isinstance(promised, dict) and isinstance(found, dict):
        lost = [f"{where}.{key} is gone" for key in promised if key not in found]
        kept = (key for key in promised if key in found)
        return lost + [each for key in kept for each in broken(promised[key], found[key], f"{where}.{key}")]
    if isinstance(promised, list) and isinstance(found, list) and len(promised) == len(found):
        pairs = enumerate(zip(promised, found, strict=True))
        return [each for place, pair in pairs for each in broken(*pair, f"{where}[{place}]")]
    if isinstance(promised, float) and isinstance(found, float):
        same = np.isclose(promised, found, rtol=1e-7, atol=1e-9, equal_nan=True)
    else:
        same = type(promised) is type(found) and promised == found
    return [] if same else [f"{where} was {promised!r:.80} and is {found!r:.80}"]
