"""How the error is estimated."""

from dataclasses import replace
from functools import partial
from pathlib import PurePath

from PySide6.QtWidgets import QPushButton

from boostgui.panels.form import Form
from boostgui.panels.judging import Judging
from boostgui.widgets.controls import described, menu_text
from boostgui.widgets.files import ask_for_file
from core.base import wording
from core.base.validate import MAX_SEED
from core.evaluation.protocols import PROTOCOLS, repeats_of
from core.evaluation.settings import MAX_REPEATS
from core.experiment import Experiment


def _has(setting: str, experiment: Experiment) -> bool:
    protocol = PROTOCOLS.get(experiment.evaluation.protocol)
    return protocol is not None and (protocol.seeded if setting == "seed" else setting in protocol.settings)


class EvaluationPanel(Form):
    def build(self) -> None:
        protocols = [(name, protocol.title) for name, protocol in PROTOCOLS.items()]
        self.choice("", "evaluation.protocol", protocols, "How training and test rows are drawn")
        self.whole("Folds", "evaluation.folds", (2, 1_000_000), "The number of folds", partial(_has, "folds"))
        self.whole(
            "Repeats",
            "evaluation.repeats",
            (1, MAX_REPEATS),
            "How many splits, draws or whole cross-validations",
            partial(_has, "repeats"),
            lambda experiment: repeats_of(experiment.evaluation),
        )
        self.real(
            "Test fraction",
            "evaluation.test_fraction",
            (0.001, 0.999, 0.05),
            "The share of the rows that is held out",
            partial(_has, "test_fraction"),
        )
        self.switch(
            "Stratified",
            "evaluation.stratified",
            "Give each fold its share of each class",
            lambda experiment: _has("stratified", experiment) and self.target.n_classes,
        )
        self._counts = described(QPushButton(), "Counts file", "CSV: a line per row, a column per replicate")
        self._counts.clicked.connect(self._choose_counts)
        self.add("Counts", self._counts, partial(_has, "counts_file"), self._show_counts)
        self.whole(
            "Seed", "seed", (0, MAX_SEED), "Another seed draws other replicates", partial(_has, "seed")
        )
        self.judging = Judging(self)

    def changed(self, experiment: Experiment, path: str) -> Experiment:
        if path == "threshold":
            self.workspace.set_view(trial_threshold=None)
        if path != "evaluation.protocol":
            return experiment
        self.workspace.set_view(replicate=None, selection=None)
        return replace(experiment, evaluation=replace(experiment.evaluation, repeats=None))

    def _show_counts(self, experiment: Experiment) -> None:
        name = PurePath(experiment.evaluation.counts_file or "Choose…").name
        self._counts.setText(menu_text(wording.shorten(name, 16)))

    def _choose_counts(self) -> None:
        if path := ask_for_file(self, "Counts: a line per row, a column per replicate"):
            self.change("evaluation.counts_file", path)
