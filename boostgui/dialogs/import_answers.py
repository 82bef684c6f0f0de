"""The import dialog's buttons that answer a question about the label, or take up an offered split."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy, QWidget

from boostgui.dialogs.import_session import ImportSession
from boostgui.widgets.controls import described, menu_text, push_button
from core.base.wording import shorten
from core.data.cells import number_text
from core.data.label_guess import is_quantity

_PER_ROW = 5
_MOST_BUTTONS = 20  # the list of labels has every candidate

_Offer = tuple[str, str, Callable[[], None]]  # a button's text, its tip, and what it does


class Answers(QWidget):
    def __init__(self, session: ImportSession) -> None:
        super().__init__(accessibleName="Answers")
        self._session = session
        self._answers: list[_Offer] = []
        self.buttons: list[QPushButton] = []
        self._grid = QGridLayout(self)
        self._grid.setSpacing(6)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setColumnStretch(_PER_ROW, 1)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def refresh(self) -> None:
        self._answers = list(self._offered())[:_MOST_BUTTONS]
        for place in range(len(self.buttons), len(self._answers)):
            self.buttons.append(push_button("", "", partial(self._give, place)))
            self._grid.addWidget(self.buttons[-1], *divmod(place, _PER_ROW))
        for button, (text, tip, _) in zip(self.buttons, self._answers, strict=False):
            described(button, text, tip).setText(menu_text(text))
        for place, button in enumerate(self.buttons):
            button.setVisible(place < len(self._answers))
        self.setVisible(bool(self._answers))

    def _give(self, place: int) -> None:
        self._answers[place][2]()

    def _offered(self) -> Iterator[_Offer]:
        session, found = self._session, self._session.found
        if not (found and found.roles):
            return
        roles, columns = found.roles, found.table.columns
        for index in roles.candidates:
            name, cut = columns[index].name, roles.cuts.get(index)
            how = "" if cut is None else f", cut at {number_text(cut)}"
            choose = partial(session.set_role, [index], "label", cut)
            yield f"{shorten(name, 16)}{how}", f"The label is {name}{how}", choose
        # A number to predict mostly stands last.
        numbers = [len(columns) - 1] * is_quantity(columns[-1])
        for index in roles.cuts or (numbers if roles.question else ()):
            name = columns[index].name
            choose = partial(session.set_role, [index], "target")
            yield f"{shorten(name, 16)}, as a number", f"Predict the number in {name}", choose
        for index, value in (
            roles.splits.items() if not (found.test or session.source.read.test_where) else ()
        ):
            name = columns[index].name
            yield (
                f"Test on {shorten(name, 16)} = {value}",
                f"Make the rows where {name} is {value} the test set",
                partial(session.set_test_rows, index, value),
            )
