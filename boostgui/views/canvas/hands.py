"""The canvas's tools, and which of them the mouse holds."""

from functools import partial

from PySide6.QtWidgets import QWidget

from boostgui.theme import Theme
from boostgui.views.canvas.painting import PaintBar
from boostgui.views.canvas.turn import TurnBar
from boostgui.widgets.controls import button, column
from boostgui.workspace import Workspace
from core.analysis.geometry.painting import why_not_paint
from core.analysis.geometry.plane import Extent
from core.analysis.moment import Moment
from core.analysis.placing import takes_turns
from core.data.source import PAINTED


class Hands(QWidget):
    def __init__(self, workspace: Workspace, theme: Theme, *, active: bool) -> None:
        super().__init__()
        self._workspace, self._active = workspace, active
        self._extent: Extent | None = None
        self.tool: PaintBar | TurnBar | None = None
        self._dataset = workspace.dataset  # as it was at the last drawing
        self.paint, self.turn = PaintBar(workspace), TurnBar(workspace, theme)
        self.buttons = [
            button("Paint", "Add, move, flip and erase points (B)", partial(workspace.toggle_tool, "paint")),
            button(
                "Your turn",
                "Place the next stump or split by hand (Y)",
                partial(workspace.toggle_tool, "turn"),
            ),
        ]
        for each in self.buttons:
            each.setCheckable(True)
        layout = column(self.paint, self.turn)
        layout.setContentsMargins(6, 0, 6, 0)
        self.setLayout(layout)
        workspace.settings_changed.connect(self._put_down)

    def held_frame(self) -> Extent | None:
        """The ground must not move under the brush, unless a typed point lies outside it."""
        painting = self._workspace.tool == "paint" and self._workspace.experiment.data.name == PAINTED
        return self.paint.ground(self._extent) if painting and self._extent else None

    def show_moment(self, moment: Moment | None, axes: tuple[int, int], extent: Extent) -> None:
        self._dataset, self._extent = self._workspace.dataset, extent
        possible = {
            "paint": not why_not_paint(self._workspace.dataset),
            "turn": takes_turns(moment),
        }
        name = self._workspace.tool if self._active and possible.get(self._workspace.tool) else ""
        for each, (tool, enabled) in zip(self.buttons, possible.items(), strict=True):
            each.setEnabled(enabled)
            each.setChecked(tool == name)
        self.tool = self.paint if name == "paint" else self.turn if name else None
        self.paint.setVisible(name == "paint")
        if name == "paint":
            self.paint.offer_kinds()
        self.turn.show_moment(moment if name == "turn" else None, axes, extent)

    def _put_down(self) -> None:
        """Other data arrives before its picture, and until then the tools would work on the wrong one."""
        workspace = self._workspace
        if workspace.dataset is not self._dataset and workspace.experiment.data.name != PAINTED:
            self.tool = None
            self.paint.hide()
            self.turn.hide()
