"""Put a release under test: `python -m tests.released.record COMMIT`, with that release as the code.

It makes a folder here, which the tests find by themselves. Add to it `*.experiment.json` and
`*.lesson.json` as that release saves them, and `errors.json` from the fixture `reopen`.
Never rewrite the folder of an earlier release.
"""

import json
import pickle
import sys
from pathlib import Path

import core
from tests.released import own_learner, surface

COMMANDS = [
    "four-points --rounds 4",
    "xor-corners",
    "bupa --rounds 3 --protocol splits --repeats 4 --test-fraction 0.2 --seed 3",
    "bupa --rounds 3 --protocol bootstrap --repeats 3 --algorithm real --learning-rate 0.5",
    "moons --rounds 3 --size 40 --noise 0.2 --flip 0.1 --data-seed 2 --algorithm gentle",
    "ring --rounds 2 --algorithm logit --learning-rate 0.5 --protocol holdout",
    "ring --rounds 3 --learner tree --depth 3 --protocol cv --folds 3 --repeats 2 --no-stratify",
    "bupa --rounds 3 --learner tree --min-leaf 20 --train-rows 300",
    "ten-points --rounds 3 --protocol loo --algorithm samme --notation hastie",
    "table.csv --rounds 3 --label outcome --ignore group,price --positive no --baseline stump,tree",
    "table.csv --rounds 3 --label group --algorithm mh --protocol cv --categories dose",
    "table.csv --rounds 3 --label group --learner tree --test table.csv --missing blue",
    "table.csv --rounds 3 --label group --protocol bootstrap --repeats 2 --baseline least-squares",
    "table.csv --rounds 2 --label outcome --learner own_learner.py --protocol cv --folds 2",
    "table.csv --rounds 2 --label outcome --counts counts.csv --separator comma --header 1",
    "table.csv --target price --protocol cv --no-intercept",
    "table.csv --target price --protocol bootstrap --repeats 2",
    "blobs --rounds 1 --size 30 --learner logistic --baseline svm,logistic,linear-tree --kernel rbf(2)",
]
MODELS = {
    "stump": ("outcome", {}),
    "real": ("outcome", {"algorithm": "real"}),
    "gentle": ("outcome", {"algorithm": "gentle"}),
    "logit": ("outcome", {"algorithm": "logit", "learning_rate": 0.2}),
    "samme": ("group", {}),
    "mh": ("group", {"algorithm": "mh"}),
    "tree": ("outcome", {"learner": "tree"}),
    "tree-of-classes": ("group", {"learner": "tree", "depth": 3, "min_leaf": 2}),
    "logistic": ("outcome", {"learner": "logistic"}),
    "functions": ("outcome", {"learner": (own_learner.train, own_learner.classify)}),
    "file": ("outcome", {"learner": "tests/released/own_learner.py"}),
}


def record(folder):
    def write(name, entries):
        lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
        (folder / name).write_text("{\n" + ",\n".join(lines) + "\n}\n")

    folder.mkdir()
    write("commands.json", {command: surface.json_of(command) for command in COMMANDS})
    write(
        "flags.json", {command: surface.flags(command) for command in ("", "run", "report", "check", "list")}
    )
    write("names.json", surface.listed_names())
    write("signatures.json", surface.signatures())
    write("functions.json", surface.function_results())
    X, table = surface.frame()
    models = {
        name: core.BoostClassifier(3, **settings).fit(X, table[label])
        for name, (label, settings) in MODELS.items()
    }
    # Not this machine's own path.
    models["file"].rounds_[0].hypothesis.learner.path = Path(MODELS["file"][1]["learner"])
    for name, model in models.items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(model))
    write("models.json", {name: surface.model_results(model) for name, model in models.items()})


if __name__ == "__main__":
    record(surface.HERE / sys.argv[1])
