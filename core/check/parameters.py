"""What a name says of a parameter or a function, and the forms in which code may want its data."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core.base.numeric import Floats
from core.check.program import Program

TEMPLATE_NAMES = ("train", "classify", "adaboost", "agg_class")  # they are also the names of the roles

_ROWS = (
    r"x+s?|data\w*|\w*data|feat(ure)?s|\w+_features|samples?|inputs?|points?|examples?|instances?|rows?|df"
)
_LABELS = (
    r"y+s?|\w*labels?(_?(arr|mat|list|vec))?|targets?|classes|truth|answers|outputs?|results?"
    r"|(y|label|target|class)_?(col|column|name)"
)
_TEST, _TRAIN = r"test(ing)?|te|tst|val(id)?|new|eval|query", r"train(ing)?|tr|trn|true|arr|mat|vec|set"
# The first that fits the whole of a name in lower case, with _ between its words.
_MEANINGS = {
    "rate": r"learn\w*_rate|lr|eta|nu|shrinkage",
    "depth": r"\w*depth",
    "off": r"\w*(seed|state|verbose|plot\w*|print\w*|debug|show)",
    "n_features": r"(n|num)_?(feat\w*|dims?)",
    "n_rows": r"(n|num)_?(samples|examples|rows|points)",
    "other": r"\w*(thresh\w*|tol\w*|path|file\w*|alphas?)"
    r"|(n|num|max)_?(feat|sampl|class(es)?$|bins|splits|folds|jobs)\w*",
    "rounds": r"[tmbkn]|(n|nb|no|num|number|max)_\w+|\w*(rounds?|iter\w*|estimators|epochs?|times|count)"
    r"|\w+_(num|max)|n?_?its?|[tmbk]max|n(stumps|clf|trees|learners)",
    "test_y": rf"({_LABELS})_?({_TEST})|({_TEST})_?({_LABELS})",
    "test_X": rf"({_ROWS})_?({_TEST})|({_TEST})_?({_ROWS}|set)?",
    "w": r"\w*(weights?|wts?|dist\w*)(_\w+)?|[wdpu]_?[ti]?|ws|probs?",
    "y": rf"(({_TRAIN})_?)?({_LABELS})(_?({_TRAIN}))?_?",
    "X": rf"(({_TRAIN})_?)?({_ROWS})(_?({_TRAIN}))?_?|train(ing)?(_set)?|feature_matrix",
    "learner": r"wl|\w*(learner|estimator|classifier|clf|model)(_\w+)?|base\w*|weak\w*|stump_\w+",
}
_HINTS = {
    "train": r"stump|weak|best|split|thresh|train|fit|learn|find",
    "classify": r"classif|predict|stump|weak|apply|eval|vote|^h$",
    "adaboost": r"boost|ada",
    "agg_class": r"predict|classif|agg|vote|strong|final|ensemble|combin",
}
_NEVER = r"plot|draw|show|visual|load|read|cross|cv|fold|^main$|save|print|report|^test_|generate|^__"


def meaning(name: str) -> str | None:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower().strip("_")
    return next((kind for kind, pattern in _MEANINGS.items() if re.fullmatch(pattern, words)), None)


def own_name(name: str) -> str:
    """Without its file or class."""
    return name.rpartition(".")[2].lower()


def suits(name: str, role: str) -> int:
    """3 for the template's name, 1 or 2 with a telling word, 0 without, and −1 for what is never called."""
    if name.lower() == role:
        return 3
    if re.search(_NEVER, own_name(name)) and own_name(name) != "__call__":
        return -1
    return min(len(re.findall(_HINTS[role], name.lower())), 2)


@dataclass(frozen=True)
class Style:
    """`matrix` is given an example per row, and `vector` a flat array."""

    words: str
    matrix: Callable[[Floats], Any] = np.array
    vector: Callable[[Any], Any] = np.array
    weights: Callable[[Floats], Any] | None = None  # None: as any vector
    binary: bool = False  # the labels are 0 and 1
    needs: str = ""  # tried only if the source holds this

    @property
    def in_columns(self) -> bool:
        return "in columns" in self.words

    @property
    def is_frame(self) -> bool:
        return self.matrix is _frame

    def labels(self, y: Any) -> Any:
        return self.vector((y + 1) // 2 if self.binary else y)

    def __str__(self) -> str:
        return self.words + ", labels 0 and 1" * self.binary


def _transposed(X: Floats) -> Floats:
    return X.T.copy()


def _column(values: Any) -> Any:
    return np.array(values)[:, None]


def _row(values: Any) -> Any:
    return np.array(values)[None]


def _frame(X: Floats) -> Any:
    import pandas as pd

    return pd.DataFrame(np.array(X))


def _series(values: Any) -> Any:
    import pandas as pd

    return pd.Series(np.array(values))


PLAIN = Style("examples in rows")
_STYLES = (
    PLAIN,
    Style("examples in columns", _transposed),
    Style("examples in rows, with column vectors", vector=_column, needs="."),
    Style("examples in rows, with a column of weights", weights=_column, needs="."),
    Style("examples in columns, with row vectors", _transposed, _row, needs="."),
    Style("examples in columns, with column vectors", _transposed, _column, needs="."),
    Style("examples in lists", np.ndarray.tolist, np.ndarray.tolist, needs="."),
    Style("examples in a matrix", np.matrix, np.array, lambda w: np.matrix(w).T, needs=r"mat(rix)?\("),
    Style("examples in a DataFrame", _frame, _series, np.array, needs=r"\.(i?loc|columns|values|to_numpy)\b"),
)


# Its calls are slow, and find out for themselves which way most vectors go.
_OF_MATLAB = (PLAIN.words, "examples in columns", "examples in columns, with column vectors")


def styles_for(program: Program) -> Iterator[Style]:
    for style in _STYLES:
        if program.mentions(style.needs) and (program.places or style.words in _OF_MATLAB):
            yield from (style, replace(style, binary=True))
