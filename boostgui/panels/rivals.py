"""Which rivals boosting is compared with, and their settings."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from boostgui.panels.form import Form, When
from boostgui.views import VIEWS
from boostgui.widgets.controls import WholeNumber, described, label
from boostgui.widgets.expression import ExpressionEdit
from boostgui.widgets.throttle import TEXT_GAP_MILLISECONDS, Throttle
from boostgui.workspace import Workspace
from core.experiment import Experiment
from core.rivals import RIVALS
from core.rivals.kernels import EXAMPLE
from core.rivals.settings import LEAST_C, MAX_DEPTH, MOST_C

_KERNEL_TIP = (
    "linear, rbf(γ), poly(p), metric([[2, 1], [1, 2]]) and positive constants,\n"
    f"joined by +, * and whole powers: {EXAMPLE}"
)


class RivalsPanel(Form):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Rivals", "rivals")
        workspace.picture_changed.connect(Throttle(self, self.refresh, TEXT_GAP_MILLISECONDS).request)

    def build(self) -> None:
        self._build_ticks()
        depth = WholeNumber(0, MAX_DEPTH, lambda value: self.change("rivals.max_depth", value or None))
        depth.setSpecialValueText("until perfect")
        self.fields["rivals.max_depth"] = described(depth, "Tree depth", "The most levels in a rival tree")
        self.add(
            "Tree depth",
            depth,
            self._used("max_depth"),
            lambda each: depth.display(each.rivals.max_depth or 0),
        )
        kernel = ExpressionEdit(partial(self.change, "rivals.kernel"))
        self._bind("Kernel", "rivals.kernel", kernel, _KERNEL_TIP, self._used("kernel"), None)
        price = self.real(
            "C",
            "rivals.svm_c",
            (LEAST_C, MOST_C, 1),
            "The SVM's price for a unit of slack",
            self._used("svm_c"),
        )
        price.setStepType(price.StepType.AdaptiveDecimalStepType)
        self.switch(
            "Scale its features",
            "rivals.scaled",
            "To mean 0 and standard deviation 1, on the training rows",
            self._used("scaled"),
        )
        self.switch(
            "Intercept", "rivals.intercept", "Give least squares a constant term", self._used("intercept")
        )
        self.refusal = label(wrap=True)
        self.add("", self.refusal, lambda _: self._refusals(), self._show_refusals)

    def _build_ticks(self) -> None:
        holder = QWidget()
        grid = QGridLayout(holder)
        grid.setSpacing(2)
        grid.setContentsMargins(0, 0, 0, 0)
        self.ticks = {
            name: described(QCheckBox(rival.title.removesuffix(" regression")), rival.title, rival.about)
            for name, rival in RIVALS.items()
        }
        for index, tick in enumerate(self.ticks.values()):
            tick.clicked.connect(self._ticked)
            grid.addWidget(tick, index % 3, index // 3)

        def update(experiment: Experiment) -> None:
            for name, tick in self.ticks.items():
                tick.setChecked(name in experiment.rivals.chosen)
                tick.setEnabled(tick.isChecked() or isinstance(self.target, RIVALS[name].targets))

        self.add("", holder, update=update)

    def _ticked(self) -> None:
        self.change("rivals.chosen", tuple(name for name, tick in self.ticks.items() if tick.isChecked()))

    def _used(self, setting: str) -> When:
        """A setting applies while its rival is ticked, or shown in a view of its own."""

        def applies(experiment: Experiment) -> bool:
            view = self.workspace.view
            shown = (view.enlarged,) if view.enlarged else (*view.panes, view.tab)
            fitted = (name for each in shown if each in VIEWS for name in VIEWS[each].fits)
            names = {*experiment.rivals.chosen, *fitted}
            return any(setting in rival.settings for name, rival in RIVALS.items() if name in names)

        return applies

    def _refusals(self) -> str:
        result = self.workspace.result
        return (
            "\n".join(result.comparison.refusals.values())
            if result and not self.workspace.out_of_date
            else ""
        )

    def _show_refusals(self, _: Experiment) -> None:
        self.refusal.setText(self._refusals())
        style = (
            f"background: {self.workspace.theme.colour('warning').name()}; padding: 4px; border-radius: 4px"
        )
        if style != self.refusal.styleSheet():
            self.refusal.setStyleSheet(style)
