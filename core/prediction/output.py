"""The table of predictions: a file's own columns, and then the model's."""

import codecs
import csv
import io
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from core.analysis.effects import effects, why_no_effects
from core.base.errors import InputError
from core.base.files import replacing
from core.base.numeric import Floats
from core.base.table import Cell, ValueTable, for_spreadsheet
from core.prediction.new_rows import NewRows
from core.prediction.predictor import Predictor, settled

_BLOCK_ROWS, _BLOCK_CELLS = 16_384, 300_000  # each cell is a Python object


def why_unexplained(predictor: Predictor) -> str:
    """Empty where its predictions can be explained."""
    if any(tree.rows is None for round in predictor.model.rounds for tree in round.trees):
        return "A row's effects need counts of training rows that this model lacks. Fit it again."
    return why_no_effects(predictor.model)


class PredictionTable:
    def __init__(self, predictor: Predictor, rows: NewRows, *, explain: bool = False) -> None:
        if explain and (reason := why_unexplained(predictor)):
            raise InputError(reason)
        self.predictor, self.rows, self.explain = predictor, rows, explain
        self.added = ["prediction", *(f"p_{name}" for name in predictor.classes)]
        if explain:
            self.added += ["score", "base", *(f"effect_{name}" for name in predictor.model.encoder.columns)]
        self.own, taken = list(rows.table.names), {*rows.table.names, *self.added}
        self.notes = rows.notes
        for at, name in enumerate(rows.table.names):
            if name in self.added:
                while self.own[at] in taken:
                    self.own[at] += " (input)"
                taken.add(self.own[at])
                self.notes.append(f"The file's own column {name} is written as {self.own[at]}.")

    @property
    def columns(self) -> list[str]:
        return [*self.own, *self.added]

    def blocks(self, most_rows: int = _BLOCK_ROWS) -> Iterator[ValueTable]:
        written = self.rows.written()
        for X in self.rows.matched.blocks(max(1, min(most_rows, _BLOCK_CELLS // len(self.columns)))):
            pairs = zip(islice(written, len(X)), zip(*self._added(X), strict=True), strict=True)
            yield ValueTable(self.columns, [[*own, *added] for own, added in pairs])

    def csv(self) -> Iterator[str]:
        """In pieces, at full precision, with text that a spreadsheet will not take for a formula."""
        self.predictor.prepare(self.rows.table.rows)
        yield ValueTable(self.columns, []).delimited()
        texts = len(self.own) + bool(self.predictor.classes)
        for block in self.blocks():
            text = io.StringIO()
            lines = ([*map(for_spreadsheet, row[:texts]), *row[texts:]] for row in block.rows)
            csv.writer(text, lineterminator="\n").writerows(lines)
            yield text.getvalue()

    def write(self, path: Path) -> None:
        words = (word for column in self.rows.table.columns for word in (column.unit, *column.words))
        plain = all(map(str.isascii, (*self.columns, *words)))
        with replacing(path) as scratch, scratch.open("wb") as file:
            file.write(b"" if plain else codecs.BOM_UTF8)  # Excel needs it to read UTF-8
            file.writelines(piece.encode(errors="replace") for piece in self.csv())

    def _added(self, X: Floats) -> list[list[Cell]]:
        model, classes = self.predictor.model, self.predictor.classes
        scores = model.scores(X)
        added = [scores.tolist()]
        if classes:
            codes, chances = self.predictor.codes(scores), model.loss.probabilities(settled(scores))
            added = [np.array(list(map(str, classes)), object)[codes].tolist(), *chances.T.tolist()]
        if self.explain:
            base, parts = effects(model, X)
            if scores.ndim > 1:
                rows = np.arange(len(X))
                scores, base, parts = scores[rows, codes], base[codes], parts[rows, :, codes]
            added += [scores.tolist(), np.broadcast_to(base, len(X)).tolist(), *(parts.T + 0.0).tolist()]
        return added
