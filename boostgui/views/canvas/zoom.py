"""Zooming the canvas with the wheel, and dragging it about."""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QNativeGestureEvent, QWheelEvent

from boostgui.widgets.plot_marks import PanelPlot
from boostgui.workspace import Workspace
from core.analysis.geometry.plane import Extent, panned, zoomed

_PER_NOTCH, _NOTCH = 1.25, 120


class Zoom(QObject):
    """It watches the plots' mouse. While a tool has the left button, the others drag."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._plots: list[PanelPlot] = []
        self._whole: Extent | None = None
        self._held: QPointF | None = None

    def watch(self, plots: list[PanelPlot], whole: Extent | None) -> None:
        """Without the extent of all points, the mouse does nothing."""
        self._plots, self._whole = plots, whole
        for plot in plots:
            plot.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (self._whole and isinstance(event, QWheelEvent | QMouseEvent | QNativeGestureEvent)):
            return False
        plot = next((each for each in self._plots if each.viewport() is watched), None)
        if plot and isinstance(event, QWheelEvent):
            self._zoom(plot, self._whole, event.position(), _PER_NOTCH ** (event.angleDelta().y() / _NOTCH))
            return True
        if (
            plot
            and isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self._zoom(plot, self._whole, event.position(), max(0.5, 1 + event.value()))
        elif plot and isinstance(event, QMouseEvent):
            self._drag(plot, self._whole, event)
        return False

    def _shown(self, whole: Extent) -> Extent:
        zoom = self._workspace.view.zoom
        return (zoom[:2], zoom[2:]) if zoom else whole

    def _zoom(self, plot: PanelPlot, whole: Extent, place: QPointF, factor: float) -> None:
        shown, box = self._shown(whole), plot.box.sceneBoundingRect()
        across = (place.x() - box.left()) / max(1, box.width())
        # A lower panel has heights of its own.
        up = (box.bottom() - place.y()) / max(1, box.height()) if plot is self._plots[0] else 0.5
        x, y = (
            low + min(max(share, 0), 1) * (high - low)
            for share, (low, high) in zip((across, up), shown, strict=True)
        )
        self._set(zoomed(shown, whole, (x, y), factor))

    def _drag(self, plot: PanelPlot, whole: Extent, event: QMouseEvent) -> None:
        workspace = self._workspace
        free = event.buttons() and not (workspace.tool and event.buttons() & Qt.MouseButton.LeftButton)
        held, self._held = self._held, event.position() if free and workspace.view.zoom else None
        if self._held is None:
            return
        if event.type() == QEvent.Type.MouseButtonDblClick:
            self._set(None)
        elif event.type() == QEvent.Type.MouseMove and held is not None:
            ((left, right), (low, high)), move = self._shown(whole), self._held - held
            across = -move.x() * (right - left) / max(1, plot.box.width())
            up = move.y() * (high - low) / max(1, plot.box.height()) * (plot is self._plots[0])
            self._set(panned(self._shown(whole), whole, (across, up)))

    def _set(self, extent: Extent | None) -> None:
        self._workspace.set_view(zoom=extent and (*extent[0], *extent[1]))
