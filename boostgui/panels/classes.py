"""Which of the data's classes are +1, and which −1."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from boostgui.widgets.controls import described, menu_text, row
from boostgui.workspace import Workspace
from core.base import wording

_SIGNS = ("−1", "+1")


class ClassChoice(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.buttons, self.menus = [], []
        for side, sign in enumerate(_SIGNS):
            control = described(
                QPushButton(), f"Classes for {sign}", f"Tick the classes that count as {sign}"
            )
            control.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            menu = QMenu(control)
            menu.aboutToShow.connect(partial(self._fill, side))
            control.setMenu(menu)
            self.buttons.append(control)
            self.menus.append(menu)
        self.setLayout(row(*self.buttons, gap=4))

    def refresh(self) -> None:
        for control, sign, group in zip(self.buttons, _SIGNS, self._groups(), strict=True):
            control.setText(menu_text(f"{sign}: {wording.shorten(', '.join(group), 11) or 'choose'}"))

    def _groups(self) -> tuple[tuple[str, ...], ...]:
        task = self._workspace.task
        return task.groups if task and len(task.groups) == 2 else ((), ())

    def _fill(self, side: int) -> None:
        menu, dataset = self.menus[side], self._workspace.dataset
        menu.clear()
        if dataset is None:
            return
        if len(dataset.classes) > 2:
            menu.addAction(f"All {len(dataset.classes)} classes, each on its own", self._all_classes)
            if self._groups()[1 - side]:
                menu.addAction("All the rest", partial(self._set, side, (), self._groups()[1 - side]))
            menu.addSeparator()
        for name, count in dataset.class_counts().items():
            text = menu_text(f"{wording.shorten(name, 40)}  ({wording.plural(count, 'row')})")
            action = menu.addAction(text, partial(self._toggle, side, name))
            action.setCheckable(True)
            action.setChecked(name in self._groups()[side])

    def _toggle(self, side: int, name: str) -> None:
        experiment = self._workspace.experiment
        own, other = self._groups()[side], self._groups()[1 - side]
        if own == (name,):
            return
        if other == (name,):
            self._set(side, other, own)
        elif (
            other
            and not (experiment.negative, experiment.positive)[side]
            and (experiment.negative or experiment.positive)
        ):
            # This side was "all the rest", and the user now names it.
            self._set(side, (name,), tuple(each for each in other if each != name))
        else:
            own = tuple(each for each in own if each != name) if name in own else (*own, name)
            self._set(side, own, tuple(each for each in other if each != name))

    def _set(self, side: int, own: tuple[str, ...], other: tuple[str, ...]) -> None:
        negative, positive = (other, own) if side else (own, other)
        experiment = self._workspace.experiment
        boosting, rule = experiment.boosting, experiment.boosting.named_rule
        if rule and rule.takes_all_classes:
            boosting = replace(boosting, algorithm=None)
        self._workspace.choose_data(experiment.data, positive=positive, negative=negative, boosting=boosting)

    def _all_classes(self) -> None:
        self._workspace.choose_data(self._workspace.experiment.data, all_classes=True)
