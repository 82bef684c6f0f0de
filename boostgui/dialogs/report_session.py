"""The state behind the report dialog: its outline and words, and the jobs that turn them into pages."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, QTimer, Signal

from boostgui.printing.report_parts import ReportParts
from boostgui.worker import Job
from boostgui.workspace import Workspace
from core.base.errors import InputError
from core.check.given_curves import GivenCurves
from core.process.child import call_in_child
from core.reports.chapter import Chapter, Numbered, ResultCache
from core.reports.pages import USUAL_TITLE, Pages, typeset
from core.reports.presets import PRESETS
from core.reports.settings import AddedView, Report, Section, topic
from core.saving.report_folder import check_report_folder, write_report
from core.saving.report_outline import SHOWN, Outline, Place
from core.saving.saved import Saved

_TYPING_MILLISECONDS = 400
_CHAPTERS, _PAGES, _WRITING = "report chapters", "report pages", "report files"
_CURVES = "report curves"


class ReportSession(QObject):
    """Typing never restarts a run, nor the drawing of figures: the pages catch up when those end."""

    outline_changed = Signal()
    chapters_changed = Signal()
    pages_changed = Signal()
    status_changed = Signal()
    failed = Signal(object)
    written = Signal(object)  # the Saved that reproduces the report

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._jobs = workspace, workspace.jobs
        self.outline = Outline(Saved(workspace.experiment))
        self.words = Report()  # without sections
        self.chapters: list[Chapter] = []
        self.pages: Pages | None = None
        self.preview_ppi = 120.0
        self.folder = Path()  # where the report was last written
        self.doing = ""
        self.share: float | None = None
        self._cache = ResultCache()
        self.parts = ReportParts()
        self._typeset: Report | None = None  # what the pages say
        self._destination: tuple[Path, bool] | None = None
        self._words: dict[Hashable, Report] = {}  # titles and introductions, by topic
        self._turned = False  # to other parts than the screen's report has
        self._timer = QTimer(self, singleShot=True, interval=_TYPING_MILLISECONDS)
        self._timer.timeout.connect(self._advance)

    def begin(self, screen: Saved, cache: ResultCache, preset: str | None) -> None:
        self._cache = cache
        self._take(screen, preset)
        self.revise()

    def add_view(self, screen: Saved, added: AddedView) -> None:
        """While the dialog is closed. It is drawn when that next opens."""
        self._take(screen, None)
        self.outline.add_view(added)
        self._publish()

    def _take(self, screen: Saved, preset: str | None) -> None:
        """Go on with the screen's report, unless another is asked for. Words stay with their data."""
        outline, words = Outline(screen), screen.report
        outline.inherit(self.outline)
        self.outline = outline
        elsewhere = outline.topic != topic(screen.experiment) and set(outline.chosen) <= PRESETS.keys()
        self._turned = preset not in outline.chosen if preset else elsewhere
        if self._turned:
            if words.title or words.introduction:
                self._words[outline.topic] = words
            outline.chosen, outline.own_data = [preset or SHOWN], False
            words = self._words.get(outline.topic, Report())
            if words.title in (each.title for each in PRESETS.values()):
                words = replace(words, title="")
        author = screen.report.author or str(QSettings().value("report/author", ""))
        self.words = replace(words, author=author, sections=())

    def forget(self) -> None:
        """A file that is opened brings its own words."""
        self.outline.comments, self.outline.arrangements, self._words = {}, {}, {}

    def end(self) -> None:
        self.stop()
        self._jobs.cancel(_CURVES)
        self.outline.chosen = []
        self._cache, self.parts, self.chapters, self.pages = ResultCache(), ReportParts(), [], None

    @property
    def usual_title(self) -> str:
        only = self.outline.chosen[0] if len(self.outline.chosen) == 1 else None
        return PRESETS[only].title if isinstance(only, str) and only in PRESETS else USUAL_TITLE

    def tick(self, key: Hashable, on: bool) -> None:
        self.outline.chosen = [each for each in self.outline.chosen if each != key] + [key] * on
        self._publish()
        self.revise()

    def use_own_data(self, on: bool) -> None:
        self.outline.own_data = on
        self._publish()
        self.revise()

    def add(self, saved: Saved) -> None:
        self.outline.add(saved)
        self._publish()
        self.revise()

    def set_words(self, **changes: str) -> None:
        self.words = replace(self.words, **changes)  # type: ignore[arg-type]
        if "author" in changes:
            QSettings().setValue("report/author", self.words.author)
        self._publish(sections=self._turned)
        self._timer.start()

    def set_comment(self, place: Place, exhibit: str, text: str) -> None:
        self.outline.comments.setdefault(place, {})[exhibit] = text
        self._publish()
        self._timer.start()

    def move(self, item: Numbered, by: int) -> None:
        self.outline.move([list(each.exhibits) for each in self.chapters], item.section, item.name, by)
        self._rearranged()

    def set_removed(self, place: Place, name: str, removed: bool) -> None:
        self.outline.set_removed(place, name, removed)
        self._rearranged()

    def read_curves(self, place: Place, read: Callable[[], GivenCurves]) -> None:
        self._jobs.start(_CURVES, Job(read, self.failed.emit, partial(self.set_curves, place)))

    def set_curves(self, place: Place, curves: GivenCurves | None) -> None:
        self.outline.arrangements[place] = replace(self.outline.arrangement(place), curves=curves)
        self._publish()
        self.revise()

    def write(self, folder: Path, overwrite: bool = False) -> None:
        """As soon as the pages are up to date."""
        try:
            check_report_folder(folder, overwrite)
        except InputError as error:
            self.failed.emit(error)
            return
        self._destination = folder, overwrite
        self._advance()

    def stop(self) -> None:
        """Files that are being written are finished."""
        self._timer.stop()
        self._destination = None
        for lane in (_CHAPTERS, _PAGES):
            self._jobs.cancel(lane)
        self._set_status("")

    def revise(self) -> None:
        self.stop()
        self.chapters, self.pages, self._typeset = [], None, None
        for signal in (self.outline_changed, self.chapters_changed, self.pages_changed):
            signal.emit()
        self._advance()

    def _rearranged(self) -> None:
        self._publish()
        sections = self.outline.sections()
        if all(map(self.parts.has, sections)):
            self.chapters = list(map(self.parts.chapter, sections))
            self.chapters_changed.emit()
            self._timer.start()
        else:
            self.revise()

    def _publish(self, sections: bool = True) -> None:
        """Into the workspace, to be saved with the experiment."""
        listed = self.outline.to_save() if sections else self._workspace.write_up.sections
        self._words[self.outline.topic] = self.words
        self._workspace.set_write_up(replace(self.words, sections=listed))

    def _advance(self) -> None:
        """Take the next step, unless one is under way."""
        sections = self.outline.sections()
        if self._jobs.busy(_CHAPTERS) or self._jobs.busy(_PAGES):
            return
        report = replace(self.words, title=self.words.title.strip() or self.usual_title, sections=sections)
        if not sections:
            self.stop()
        elif missing := [each for each in sections if not self.parts.has(each)]:
            self._compute(missing[0])
        elif report != self._typeset or self.pages is None:
            self._lay_out(report)
        elif self._destination:
            self._write(self.outline.reproducing(report), self.pages, *self._destination)
        elif not self._jobs.busy(_WRITING):
            self._set_status("")

    def _compute(self, section: Section) -> None:
        work = partial(self.parts.completed, section, self._cache)
        made = partial(setattr, self, "parts")
        self._jobs.start(_CHAPTERS, Job(work, self._fail, made, self._advance, self._set_status))
        self._set_status("Preparing")

    def _lay_out(self, report: Report) -> None:
        chapters, ppi = list(map(self.parts.chapter, report.sections)), self.preview_ppi
        if not self.chapters:
            self.chapters = chapters
            self.chapters_changed.emit()

        def laid_out(pages: Pages) -> None:
            for section, chapter in zip(report.sections, pages.chapters, strict=True):
                self.parts = self.parts.with_drawn(section, chapter)
            self.pages, self._typeset = pages, report
            self.pages_changed.emit()

        # In a child, since matplotlib's fonts are not thread-safe and the window typesets with them too.
        job = Job(lambda: call_in_child(typeset, report, chapters, ppi), self._fail, laid_out, self._advance)
        self._jobs.start(_PAGES, job)
        self._set_status("Updating the preview" if self.pages else "Drawing the pages")

    def _write(self, saved: Saved, pages: Pages, folder: Path, overwrite: bool) -> None:
        if self._jobs.busy(_WRITING):
            self._destination = None
            return

        def done() -> None:
            self._advance()
            self.folder = folder
            self.written.emit(saved)

        self._destination = None
        work = partial(write_report, folder, saved, pages, overwrite)
        self._jobs.start(_WRITING, Job(work, self._fail, on_done=done))
        self._set_status("Writing the files")

    def _fail(self, error: Exception) -> None:
        self.stop()
        self.failed.emit(error)

    def _set_status(self, doing: str, share: float | None = None) -> None:
        self.doing, self.share = doing, share
        self.status_changed.emit()
