"""Predicted against true values, for the training rows and for those held out."""

from boostgui.views.base import needs_rounds
from boostgui.views.held_out import held_out
from boostgui.views.pair import PairView
from core.analysis.moment import Moment
from core.analysis.pictures.marks import Picture
from core.analysis.pictures.predicted import predicted_pictures


class Predicted(PairView):
    shows_replicates = True

    def describe_both(self, moment: Moment) -> tuple[Picture, Picture | None]:
        needs_rounds(moment, moment.voted)
        return predicted_pictures(moment, held_out(self, moment))
