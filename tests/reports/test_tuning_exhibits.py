import re

import pytest

from core.data.source import DataSource
from core.evaluation.settings import Evaluation
from core.evaluation.tuning import Tuning, Varied
from core.experiment import Experiment
from core.experiment.view_state import ViewState
from core.reports.chapter import ResultCache
from core.reports.figures import images_of
from core.reports.settings import Section
from core.rules.settings import Boosting


@pytest.mark.parametrize(
    ("data", "varied", "columns"), [("bupa", 1, ()), ("diabetes", 2, ("bmi", "age"))], ids=["curves", "maps"]
)
def test_a_report_holds_the_sweep_and_the_explanations(data, varied, columns):
    tuning = Tuning((Varied("learning_rate", (0.3, 1)), Varied("depth", (1,)))[:varied], nested=True)
    settings = {"boosting": Boosting(2, "gradient", depth=1), "evaluation": Evaluation("cv", 2)}
    experiment, cache = (
        Experiment(DataSource(data), tuning=tuning, importance=True, **settings),
        ResultCache(),
    )
    chapter = cache.chapter(Section(experiment, ViewState(columns=columns, selection=4)))
    result, exhibits = cache.result(experiment), chapter.exhibits
    told = re.search(r"nested cross-validation: ([\d,.]+)", " ".join(chapter.measured))[1]
    assert float(told.replace(",", "")) == pytest.approx(result.sweep.nested.mean, rel=2e-3)
    assert "optimistic" in exhibits["sweep"].caption
    assert exhibits["sweep"].numbers.rows[0][-2:] == [result.choice.round, result.choice.value]
    assert exhibits["importance"].numbers.rows == result.importance.ranked()
    assert sum(effect for _, effect in exhibits["one-row"].numbers.rows) == pytest.approx(
        result.fit.scores(2)[4]
    )
    assert len(exhibits["dependence"].drawing.pictures) == (1 if columns else 4)
    for name in ("sweep", "importance", "dependence", "one-row"):
        assert images_of(exhibits[name].drawing, ["pdf"])["pdf"]
