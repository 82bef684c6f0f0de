"""Editing a lecture. The lesson's player is its preview, and its file is saved as one types."""

import time
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QCloseEvent

from boostgui.actions.lessons_keeper import LectureKeeper
from boostgui.actions.lessons_player import Player
from boostgui.dialogs.lecture import LectureDock
from boostgui.status import Failure
from boostgui.widgets.files import ask_where_to_save
from boostgui.widgets.throttle import TEXT_GAP_MILLISECONDS, Throttle
from boostgui.window import Window
from boostgui.worker import Job
from core.base.errors import InputError
from core.lessons.editing import Revision, Revisions, slips_in, with_typed
from core.lessons.lecture_file import LectureFile, file_stem
from core.lessons.lesson import Lesson, Step
from core.lessons.library import SUFFIX
from core.saving.document import Opened

_PAUSE_SECONDS = 2  # what is typed without one is undone together


class Editor(QObject):
    changed = Signal()

    def __init__(self, window: Window, player: Player, file: LectureFile) -> None:
        super().__init__(window)
        self._window, self._workspace = window, window.workspace
        self.player: Player | None = player
        self.revisions = Revisions(Revision(file.wanted, min(player.index, len(file.wanted.steps) - 1)))
        self.keeper = LectureKeeper(self._workspace, file, self)
        self.dock = dock = LectureDock(self._workspace)
        self._previewed: Lesson | None = None
        self._typed_at, self._pauses, self._lanes = 0.0, 0, set[Hashable]()
        self._preview = Throttle(self, self._show_preview, TEXT_GAP_MILLISECONDS)
        dock.title.textEdited.connect(self._retitle)
        dock.screens.currentRowChanged.connect(self.select)
        dock.screens.dragged.connect(lambda to: self.change(lambda now: now.moved(to)))
        dock.views.clicked.connect(lambda on: self.change_step(partial(replace, views=on)))
        dock.form.typed.connect(self._type)
        dock.closing.connect(self._close_asked)
        self.keeper.changed.connect(self._show_place)
        self.keeper.remarked.connect(self._remark)
        player.changed.connect(self._follow_player)
        player.closed.connect(self._player_closed)
        self._workspace.theme_changed.connect(self._make_way)
        window.closing.connect(self.keeper.finish)
        window.installEventFilter(self)
        window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, dock)
        window.resizeDocks([dock], [dock.usual_width], Qt.Orientation.Horizontal)
        dock.show()
        self._show()

    @property
    def now(self) -> Revision:
        return self.revisions.now

    def select(self, index: int) -> None:
        if index >= 0:
            self.revisions.select(index)
            self._show()

    def change(self, make: Callable[[Revision], Revision]) -> bool:
        try:
            self.revisions.take(make(self.now))
        except InputError as error:
            self.complain(error)
            return False
        self._show()
        return True

    def change_step(self, make: Callable[[Step], Step]) -> None:
        self.change(lambda now: now.with_step(make(now.step)))

    def add(self, step: Step) -> None:
        if self.change(lambda now: now.added(step)):
            self.dock.form.fields["title"].setFocus()

    def undo(self, *, redo: bool = False) -> None:
        self.revisions.undo(redo=redo)
        self._show()

    def work(self, lane: str, work: Callable[[], object], done: Callable[..., object]) -> None:
        """On a worker, for as long as the editor is open."""
        self._lanes.add(key := (id(self), lane))
        self._workspace.jobs.start(key, Job(work, self.complain, done))

    def complain(self, error: Exception) -> None:
        if (failure := Failure.of(error)).details:
            self._workspace.report(error)
        else:
            self.dock.notice.ask(failure.text, {}, "error")

    def save_as(self) -> None:
        if path := ask_where_to_save(self._window, file_stem(self.now.lesson.title) + SUFFIX):
            named = path.with_name(path.stem + SUFFIX)  # by which Open knows it
            path = path if path.name.endswith(SUFFIX) or path.exists() or named.exists() else named
            self.dock.notice.hide()
            self.keeper.finish(partial(self.keeper.file.save_as, path))

    def close(self) -> bool:
        """It stays if the lecture could not be saved anywhere."""
        path = self.keeper.file.path
        if saved := self.keeper.finish():
            if path != self.keeper.file.path:  # the notice of that would go with the editor, unread
                self._workspace.report(InputError(self.dock.notice.text.text()))
            self._end()
        return saved

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            self.work("reading", self.keeper.file.newer, self._take_newer)
        return False

    def _take_newer(self, newer: LectureFile | None) -> None:
        if newer and self.keeper.file.saved:
            self.keeper.file = newer
            lesson = newer.wanted
            self.change(lambda now: Revision(lesson, min(now.index, len(lesson.steps) - 1)))
            self._remark(f"{newer.path.name} was changed by another program. Undo brings yours back.")

    def _type(self, name: str, text: str) -> None:
        self._take_typing(self.now.with_step(with_typed(self.now.step, **{name: text})), name)
        self.dock.screens.display(self.now.lesson.steps, self.now.index)

    def _retitle(self, title: str) -> None:
        self._take_typing(replace(self.now, lesson=replace(self.now.lesson, title=title)), "lecture")

    def _take_typing(self, revision: Revision, field: str) -> None:
        self._pauses += time.monotonic() - self._typed_at > _PAUSE_SECONDS
        self._typed_at = time.monotonic()
        self.revisions.take(revision, (field, self._pauses))
        self.keeper.keep(self.now.lesson)
        self._preview.request()

    def _show(self) -> None:
        self.keeper.keep(self.now.lesson)
        self.dock.display(self.now)
        self._show_preview()

    def _show_preview(self) -> None:
        self._preview.stop()
        now = self.now
        self._previewed = now.lesson
        if self.player:
            self.player.revise(Opened(now.lesson, dict(self.keeper.file.checksums)), now.index)
        self.work("slips", partial(slips_in, now.step), self.dock.form.show_slips)
        self._show_place()
        self.changed.emit()

    def _show_place(self) -> None:
        file = self.keeper.file
        state = "Saved as" if file.saved else "Not yet saved as"
        self.dock.place.setText(f"{state} {file.path.name} in {file.path.parent}")
        if self.player:
            self.player.path = file.path

    def _follow_player(self) -> None:
        if not (player := self.player):
            return
        if player.lesson is not self._previewed:  # a data file has been found again
            self.keeper.file.checksums |= player.opened.checksums
            self.change(lambda _: Revision(player.lesson, player.index))
        elif player.index != self.now.index:
            self.revisions.select(player.index)
            self.dock.display(self.now)
            self.work("slips", partial(slips_in, self.now.step), self.dock.form.show_slips)
            self.changed.emit()

    def _remark(self, text: str, colour: str = "warning") -> None:
        answers = {"Save as…": self.save_as, "Discard": self._end} if colour == "error" else {}
        self.dock.notice.ask(text, answers, colour)

    def _make_way(self) -> None:
        """For a presentation, which starts the screen from its first click."""
        presenting = self._workspace.theme.large
        if presenting != self.dock.isHidden():
            self.dock.setVisible(not presenting)
            if self._preview.isActive():
                self._show_preview()
            if presenting and self.player:
                self.player.show_clicks(0)

    def _close_asked(self, event: QCloseEvent) -> None:
        event.setAccepted(self.close())

    def _player_closed(self) -> None:
        self.player = None
        self.close()

    def _end(self) -> None:
        if self._preview.isActive():
            self._show_preview()
        if self.player:
            self.player.changed.disconnect(self._follow_player)
            self.player.closed.disconnect(self._player_closed)
        self.player = None
        for lane in self._lanes:
            self._workspace.jobs.cancel(lane)
        self._workspace.theme_changed.disconnect(self._make_way)
        self._window.closing.disconnect(self.keeper.finish)
        self._window.removeEventFilter(self)
        self._window.removeDockWidget(self.dock)
        self._window.stage.setFocus()
        self.dock.deleteLater()
        self.setParent(None)
        self.deleteLater()
