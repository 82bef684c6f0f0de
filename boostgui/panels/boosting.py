"""The rule, the weak learner and the number of rounds."""

from dataclasses import replace
from functools import partial
from pathlib import PurePath

from boostgui.panels.form import Form
from boostgui.widgets.controls import Choice, WholeNumber, described
from boostgui.widgets.files import PYTHON_FILES, ask_for_file
from core.base import validate
from core.experiment import Experiment
from core.learners import LEARNERS, own_file
from core.rules import RULES

_BROWSE = "…"


def _learner_has(setting: str, experiment: Experiment) -> bool:
    kind = LEARNERS.get(experiment.boosting.learner)
    return kind is not None and setting in kind.settings


def _takes_any_learner(experiment: Experiment) -> bool:
    rule = RULES.get(experiment.boosting.algorithm or "")
    return not (rule and rule.stumps_only) or experiment.boosting.learner != "stump"


class BoostingPanel(Form):
    def build(self) -> None:
        self.whole(
            "Rounds", "boosting.rounds", (1, validate.MAX_ROUNDS), "How many weak classifiers to combine"
        )
        rules = [(name, rule.title) for name, rule in RULES.items()]
        self.choice(
            "Rule", "boosting.algorithm", rules, "How to weigh rows and votes", usual=self._usual_rule
        )
        self.learner = described(Choice(self._choose_learner), "Weak learner", "What is fitted in each round")
        self.add("Weak learner", self.learner, _takes_any_learner, self._show_learner)
        depth = WholeNumber(0, 1000, lambda value: self.change("boosting.depth", value or None))
        depth.setSpecialValueText("no limit")
        self.fields["boosting.depth"] = described(depth, "Depth", "The depth of each tree")
        self.add(
            "Depth", depth, partial(_learner_has, "depth"), lambda e: depth.display(e.boosting.depth or 0)
        )
        in_leaf = partial(_learner_has, "min_leaf")
        self.whole(
            "Rows in a leaf", "boosting.min_leaf", (1, 1_000_000), "The fewest rows in a leaf", in_leaf
        )
        self.real("Learning rate", "boosting.learning_rate", (0.001, 1, 0.1), "ν, which scales every vote")

    def changed(self, experiment: Experiment, path: str) -> Experiment:
        if path not in ("boosting.algorithm", "boosting.learner"):
            return experiment
        boosting = experiment.boosting
        if path == "boosting.algorithm" and RULES[boosting.algorithm or "discrete"].stumps_only:
            boosting = replace(boosting, learner="stump")
        return replace(experiment, boosting=boosting, placed=())

    def _usual_rule(self, experiment: Experiment) -> str:
        task = self.workspace.task
        return "samme" if task and task.problem.n_classes > 2 else "discrete"

    def _show_learner(self, experiment: Experiment) -> None:
        name = experiment.boosting.learner
        own = [] if name in LEARNERS else [(name, PurePath(name).name)]
        known = [(key, kind.title) for key, kind in LEARNERS.items()]
        self.learner.offer([*known, *own, (_BROWSE, "Your own file…")])
        self.learner.display(name)

    def _choose_learner(self, name: str) -> None:
        if name != _BROWSE:
            self.change("boosting.learner", name)
            return
        title = "A file with train and classify. It will run with your rights"
        if path := ask_for_file(self, title, kinds=PYTHON_FILES):
            self.change("boosting.learner", own_file.pick(path))
            self.workspace.run()
        self.refresh()
