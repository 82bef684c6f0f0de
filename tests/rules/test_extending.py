from dataclasses import replace

import numpy as np
import pytest

import core.fast
from core.rules import RULES, discrete
from core.rules.base import Rule


def test_the_compiled_code_does_not_take_a_new_rules_place(monkeypatch, run_json):
    def boost(sample, method):
        return discrete.boost(sample, replace(method, learning_rate=0.5))

    monkeypatch.setitem(RULES, "half", Rule("half", "Half steps", boost, discrete.exponential_log_weights))
    core.fast.warm_up(wait=True)
    found = run_json("four-points", "--algorithm", "half", "--rounds", 1)
    assert found["rounds"][0]["alpha"] == pytest.approx(np.log(3) / 4)
