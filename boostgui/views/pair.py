"""A view of two pictures, side by side or one above the other as its pane allows."""

from boostgui.views.picture import PictureView
from boostgui.widgets.beside import Beside
from boostgui.widgets.plot_picture import PictureWidget
from core.analysis.moment import Moment
from core.analysis.pictures.marks import Picture


class PairView(PictureView):
    def build(self) -> None:
        super().build()
        self.second = PictureWidget(self.theme, for_export=self.for_export)
        self.second.pressed.connect(self.press)
        self.column.addWidget(Beside((self.picture, 1), (self.second, 1), widest_stack=1.35), 1)

    def describe_both(self, moment: Moment) -> tuple[Picture, Picture | None]:
        """The first one's subject is the view's."""
        raise NotImplementedError

    def describe(self, moment: Moment) -> Picture:
        first, second = self.describe_both(moment)
        if second:
            self.second.show_picture(second)
        self.second.setVisible(second is not None)
        return first
