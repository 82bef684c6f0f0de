import pytest

from core.data.load import load
from core.data.source import DataSource
from core.experiment import Experiment
from core.experiment.knobs import knobs
from core.experiment.result import method_of, task_of
from core.rules.settings import Boosting, rules_for


@pytest.mark.parametrize("data", ["moons", "wave"])
def test_every_stop_of_every_slider_is_a_setting_that_its_rule_takes(data):
    plain = Experiment(DataSource(data))
    task = task_of(plain, load(plain.data))
    for rule in rules_for(task.target):
        experiment = Experiment(plain.data, boosting=Boosting(7, rule.name))
        for name, knob in knobs(experiment, task).items():
            assert knob.value in knob.stops and len(set(knob.stops)) == len(knob.stops)
            for value in knob.stops:
                turned = knob.turned(experiment, value)
                method_of(turned, task)
                assert knobs(turned, task)[name].value == value
