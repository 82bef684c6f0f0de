"""The metric, and what is done about classes of unequal size or cost."""

from boostgui.panels.form import Form
from boostgui.widgets.controls import Choice, described
from core.base.wording import capitalised, shorten
from core.data.load import is_own
from core.evaluation.metrics import METRICS, metrics_for
from core.experiment import Experiment
from core.model.target import TWO_CLASSES

_MOST_COLUMNS = 200


class Judging:
    """Rows of the panel for evaluation. Most wait for the user's own data, or for a chosen metric."""

    def __init__(self, form: Form) -> None:
        self._form, self._workspace = form, form.workspace
        self.metric = form.fields["metrics"] = described(Choice(self._choose_metric), "Metric")
        form.add("Metric", self.metric, self._has_task, self._show_metric)
        form.switch(
            "Balance the classes",
            "balance",
            "Let each class weigh the same in training",
            lambda each: each.balance or (each.is_project and self._classes > 0),
        )
        form.real(
            "Threshold",
            "threshold",
            (0.001, 0.999, 0.05),
            "Predict +1 above this probability",
            lambda each: each.threshold or (each.is_project and self._classes == 2),
            lambda _: 0.5,
        )
        self.weights = form.choice(
            "Weights",
            "data.read.weights",
            [],
            "A column that says how much each row counts in training",
            self._show_columns,
        )

    @property
    def _classes(self) -> int:
        return self._workspace.task.target.n_classes if self._workspace.task else 0

    def _has_task(self, _: Experiment) -> bool:
        return self._workspace.task is not None

    def _show_metric(self, experiment: Experiment) -> None:
        offered = metrics_for(self._workspace.task.target if self._workspace.task else TWO_CLASSES)
        name = next(iter(experiment.metrics), offered[0].name)
        self.metric.offer((each.name, capitalised(each.title)) for each in offered)
        self.metric.display(name)
        described(self.metric, "Metric", METRICS[name].about)

    def _choose_metric(self, name: str) -> None:
        self._form.change("metrics", self._workspace.experiment.judged_by(name).metrics)

    def _show_columns(self, experiment: Experiment) -> bool:
        dataset, chosen = self._workspace.dataset, experiment.data.read.weights
        if not (dataset and (chosen or is_own(experiment.data))):
            return False
        encoder = dataset.encoder
        used = [name for name, values in zip(encoder.columns, encoder.categories, strict=True) if not values]
        aside = [each.name for each in dataset.rows.aside if not each.words]
        names = dict.fromkeys([*filter(None, [chosen]), *aside, *used[-_MOST_COLUMNS:]])
        self.weights.offer([(None, "All alike"), *((name, shorten(name, 40)) for name in names)])
        return True
