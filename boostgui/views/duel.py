"""This run against a pinned one."""

from functools import partial

from boostgui.views.base import NoPicture
from boostgui.views.picture import PictureView
from boostgui.widgets.controls import Choice, described, paragraph
from core.analysis.duel import duel
from core.analysis.moment import Moment
from core.analysis.pictures.duel import duel_picture
from core.analysis.pictures.marks import Picture
from core.analysis.words.differences import difference_labels


class DuelView(PictureView):
    shows_replicates = True

    def build(self) -> None:
        super().build()
        self.verdict = paragraph()
        self.verdict.setFont(self.theme.font(bold=True))
        self.verdict.setContentsMargins(8, 2, 8, 2)
        self.column.insertWidget(0, self.verdict)
        self.other = described(Choice(self._choose, 16), "Other run", "The pinned run to compare with")
        self.controls = [self.other]
        self._place = -1

    def describe(self, moment: Moment) -> Picture:
        result = moment.result
        others = [each for each in self.workspace.pinned if each.experiment != result.experiment]
        if not others:
            raise NoPicture("Pin a run with P, then change a setting, to see whether the change helps.")
        if not result.complete:
            raise NoPicture("Waiting for this run to finish.")
        place = self._place if 0 <= self._place < len(others) else len(others) - 1
        self.other.offer(enumerate(difference_labels([result, *others])[1:]))
        self.other.display(place)
        self.other.setEnabled(len(others) > 1)
        given = result, others[place], moment.view.round
        found = self.computed("duel", given, partial(duel, *given), slow=True)
        self.verdict.setText(found.verdict)
        return duel_picture(found)

    def _choose(self, place: int) -> None:
        self._place = place
        self.answered.emit()
