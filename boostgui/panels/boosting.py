"""The rule, the weak learner and their options."""

from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import Any

from boostgui.panels.form import Form
from boostgui.widgets.controls import Choice, RealNumber, WholeNumber, described
from boostgui.widgets.files import PYTHON_FILES, ask_for_file
from core.base import validate
from core.base.errors import InputError
from core.base.options import Option
from core.experiment import Experiment
from core.learners import LEARNERS, own_file
from core.rules import RULES
from core.rules.base import ANY_CLASSIFIER
from core.rules.settings import all_options, rules_for

_BROWSE = "…"
_SMALLEST = 0.001  # stands for an end that is not allowed itself


class BoostingPanel(Form):
    def build(self) -> None:
        self.whole("Rounds", "boosting.rounds", (1, validate.MAX_ROUNDS), "How many weak learners to combine")
        self.rule = self.fields["boosting.algorithm"] = Choice(self._choose_rule)
        self.add(
            "Rule", described(self.rule, "Rule", "How each round is fitted and added"), update=self._show_rule
        )
        self.learner = described(Choice(self._choose_learner), "Weak learner", "What is fitted in each round")
        self.add("Weak learner", self.learner, self._offers_learners, self._show_learner)
        # In the order of the rule that has the most.
        fullest, options = max((rule.options for rule in RULES.values()), key=len), all_options()
        for name in dict.fromkeys([*(each.name for each in fullest), *options]):
            self._add_option(options[name])

    def changed(self, experiment: Experiment, path: str) -> Experiment:
        return replace(experiment, placed=()) if path in ("boosting", "boosting.learner") else experiment

    def _add_option(self, option: Option) -> None:
        path = f"boosting.{option.name}"
        change = partial(self.change, path)
        # Where None is allowed, it stands one below the least number.
        none = int(option.least) - 1 if option.none and option.kind is int else None
        field: Any
        if option.kind is int:
            least = int(option.least) if none is None else none
            field = WholeNumber(
                least, int(option.most), lambda value: change(None if value == none else value)
            )
            field.setSpecialValueText(option.none)
        elif option.kind is float:
            least_end, most_end = (_SMALLEST * (end in option.exclude) for end in ("least", "most"))
            field = RealNumber(option.least + least_end, option.most - most_end, option.step, change)
        else:
            field = Choice(change)

        def applicable(experiment: Experiment) -> Option | None:
            return experiment.boosting.applicable(self.target).get(option.name)

        def update(experiment: Experiment) -> None:
            if (own := applicable(experiment)) and own.choices:
                field.offer((each, each) for each in own.choices)
            value = experiment.boosting.values(self.target)[option.name]
            field.display(none if value is None else value)

        tip = option.about + f", {option.symbol}" * (option.symbol not in option.about)
        self.fields[path] = described(field, option.title, tip)
        self.add(option.title, field, applicable, update)

    def _show_rule(self, experiment: Experiment) -> None:
        chosen = experiment.boosting.rule(self.target)
        offered = dict.fromkeys([*rules_for(self.target), chosen])
        self.rule.offer((rule.name, rule.title) for rule in offered)
        self.rule.display(chosen.name)

    def _choose_rule(self, name: str) -> None:
        self.change("boosting", self.workspace.experiment.boosting.switched(self.target, name))

    def _offers_learners(self, experiment: Experiment) -> bool:
        only = experiment.boosting.rule(self.target).learners
        return only is ANY_CLASSIFIER or len({*only, *filter(None, [experiment.boosting.learner])}) > 1

    def _show_learner(self, experiment: Experiment) -> None:
        name, only = (
            experiment.boosting.learner_name(self.target),
            experiment.boosting.rule(self.target).learners,
        )
        names = dict.fromkeys([*(only or LEARNERS), name])
        known = [(key, LEARNERS[key].title if key in LEARNERS else PurePath(key).name) for key in names]
        self.learner.offer(known if only else [*known, (_BROWSE, "Your own file…")])
        self.learner.display(name)

    def _choose_learner(self, name: str) -> None:
        if name != _BROWSE:
            self.change("boosting.learner", name)
            return
        title = "A file with train and classify. It will run with your rights"
        if path := ask_for_file(self, title, kinds=PYTHON_FILES):
            try:
                learner = own_file.pick(own_file.require_python(path))
            except InputError as error:
                self.workspace.report(error, self._place)
            else:
                self.change("boosting.learner", learner)
                self.workspace.run()
        self.refresh()
