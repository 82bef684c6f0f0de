"""The one round cursor: slider, steps and play, with the line of narration."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSlider, QWidget

from boostgui.panels.cursor_icons import icon
from boostgui.views import VIEWS, on_stage
from boostgui.views.kind import ROUND as ROUND_VIEWS
from boostgui.widgets.controls import Choice, WholeNumber, button, column, described, label, row
from boostgui.widgets.formula import FormulaLabel
from boostgui.widgets.headline import Headline
from boostgui.widgets.long_choice import LongChoice
from boostgui.widgets.throttle import TEXT_GAP_MILLISECONDS, Throttle
from boostgui.workspace import Workspace
from core.analysis.moment import shown_replicate
from core.analysis.words.narration import explanation, headline
from core.base.typeset import Line
from core.experiment.knobs import ROUND
from core.experiment.view_state import ALL_ROWS, LAYERS, ViewState
from core.rules.base import Rule
from core.rules.parts import STEPS, VOTE

_SPEEDS = (0.5, 1, 2, 5, 10, 30, 100, 500)  # rounds a second
_ROOM_FOR_ALL_TITLES = 130  # characters
_ROOM_FOR_ONE_ROW = 100
_FASTEST_FRAME_RATE = 30
_REST_MILLISECONDS = TEXT_GAP_MILLISECONDS + 50


class CursorBar(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(accessibleName="Round cursor")
        self._workspace = workspace
        self._player = QTimer(self)
        self._player.timeout.connect(self._play_on)
        self._handle = Throttle(self, lambda: self._show_round_in(self.slider))
        self._narration = Throttle(self, self._narrate, TEXT_GAP_MILLISECONDS)
        self._line: Line = ()
        self._screen: ViewState | None = None
        self._at_rest = Throttle(self, lambda: self.formula.set_line(self._line))

        self.first = button("First round", "Back to round 0 (Home)", partial(self.jump, 0))
        self.back = button("Round back", "One round back (Shift+←)", partial(self.by_rounds, -1))
        self.play = button("Play", "Play or pause (Space)", self.toggle_play)
        self.on = button("Round on", "One round on (Shift+→)", partial(self.by_rounds, 1))
        self.last = button("Last round", "To the last round (End)", partial(self.jump, None))
        self.slider = described(
            QSlider(Qt.Orientation.Horizontal), "Round", "The round that every view shows"
        )
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.slider.valueChanged.connect(self.jump)
        self.round = described(WholeNumber(0, 0, self.jump), "Round number", "Type a round to go to")
        self._of = label(faint=True)
        self.speed = described(Choice(lambda _: self._pace(), 5), "Speed", "Rounds played in a second")
        self.speed.offer((speed, f"{speed:g} / s") for speed in _SPEEDS)
        self.speed.display(5)
        self.replicate = LongChoice(
            "Model shown",
            "Whose model the canvas, the table and the tabs show",
            lambda index: workspace.set_view(replicate=index - 1 if index else ALL_ROWS, selection=None),
            12,
        )
        self._transport = QWidget()
        buttons = row(self.first, self.back, self.play, self.on, self.last, gap=0)
        self._transport.setLayout(row(buttons, self.slider, self.round, self._of, self.speed, self.replicate))

        self.headline = Headline()
        self.steps = [
            button(
                f"Step {step + 1}",
                "A step of this round (← and →)",
                partial(self._to_step, step),
                checkable=True,
            )
            for step in STEPS
        ]
        self.step_name = label(faint=True)
        self.step_name.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
        self.formula = FormulaLabel(workspace, workspace.theme, 1.08)
        words = row(self.headline, *self.steps, self.step_name, gap=1)
        words.setStretch(0, 1)
        self.setLayout(column(self._transport, words, self.formula, gap=2))
        workspace.picture_changed.connect(self._handle.request)
        workspace.picture_changed.connect(self._narration.request)
        workspace.theme_changed.connect(self._restyle)
        self._restyle()

    @property
    def playing(self) -> bool:
        return self._player.isActive()

    @property
    def is_terse(self) -> bool:
        """Whether it gives the round's number alone: for two runs, or where no view is about one round."""
        workspace, screen = self._workspace, self._screen
        if screen is None or not workspace.theme.large or workspace.beside:
            return workspace.beside is not None
        names = {name for name in on_stage(screen, None) if VIEWS[name].group == ROUND_VIEWS}
        return not names - ({"canvas"} if "learner" not in (screen.layers or LAYERS) else set())

    def give_way(self, screen: ViewState | None) -> None:
        """To a lesson's screen that has words of its own. Presented, it does without the step's formula."""
        self._screen = screen
        self._fit_words()
        self._narration.request()

    def catch_up(self) -> bool:
        """Without its usual pause. Returns whether its words are now those of the round shown."""
        if self._narration.isActive():
            self._narration.stop()
            self._narrate()
        return not self.formula.isVisible() or self.formula.shown == self._line

    def jump(self, round: int | None) -> None:
        self.pause()
        self._workspace.go_to(round)

    def by_rounds(self, rounds: int) -> None:
        if moment := self._workspace.moment:
            start = moment.cursor if rounds < 0 else moment.curve_cursor
            self.jump(max(0, min(start + rounds, moment.last)))

    def by_steps(self, steps: int) -> None:
        self.pause()
        if moment := self._workspace.moment:
            self._workspace.go_to(*moment.stepped(steps))

    def toggle_play(self) -> None:
        moment = self._workspace.moment
        if self.playing or moment is None:
            self.pause()
            return
        if moment.curve_cursor == moment.last:
            self._workspace.go_to(0)
        self._player.start()
        self._pace()
        self._draw_icons()

    def pause(self) -> None:
        if self.playing:
            self._player.stop()
            self._draw_icons()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_words()
        self._narration.request()

    def _fit_words(self) -> None:
        workspace = self._workspace
        large, terse = workspace.theme.large, self.is_terse
        brief = large and (self._screen is not None or terse)
        self.formula.setVisible(not brief)
        self.step_name.setVisible(large and not brief)
        self.headline.setVisible(not (large and terse and ROUND in workspace.view.sliders))
        narrow = self.width() < _ROOM_FOR_ONE_ROW * self.headline.fontMetrics().averageCharWidth()
        self.headline.keep_rows(2 if large and narrow and not terse else 1)

    def _pace(self) -> None:
        self._player.setInterval(round(1000 / min(_SPEEDS[self.speed.currentIndex()], _FASTEST_FRAME_RATE)))

    def _play_on(self) -> None:
        moment = self._workspace.moment
        if moment is None or (moment.curve_cursor == moment.last and not self._workspace.jobs.busy("run")):
            self.pause()
        else:
            rounds = max(1, round(_SPEEDS[self.speed.currentIndex()] / _FASTEST_FRAME_RATE))
            self._workspace.go_to(min(moment.curve_cursor + rounds, moment.last))

    def _to_step(self, step: int) -> None:
        self.pause()
        if moment := self._workspace.moment:
            self._workspace.go_to(max(1, moment.t), step)
        self._narrate()

    def _narrate(self) -> None:
        self._show_position()
        moment = self._workspace.moment
        terse = self.is_terse
        self.headline.setText("" if not moment else f"Round {moment.cursor:,}" if terse else headline(moment))
        self._explain(explanation(moment) if moment and not terse else ())
        self._fit_words()
        step = moment.step if moment and moment.t else None
        wide = self.width() > _ROOM_FOR_ALL_TITLES * self.fontMetrics().averageCharWidth()
        names = moment.fit.method.rule.step_names(moment.fit.method) if moment else Rule.steps
        for index, each in enumerate(self.steps):
            each.setChecked(index == step)
            each.setText(f"{index + 1} {names[index][0]}" if wide or index == step else str(index + 1))
        titles = (f"  {VOTE + 1}/{VOTE + 1} {title}" for _, title in names)
        self.step_name.setFixedWidth(max(map(self.step_name.fontMetrics().horizontalAdvance, titles)) + 2)
        self.step_name.setText("" if step is None else f"  {step + 1}/{VOTE + 1} {names[step][1]}")

    def _explain(self, line: Line) -> None:
        """Typesetting would slow a cursor in motion, and nobody could read the result."""
        if line != self._line:
            follows_run = self._workspace.view.round is None and self._workspace.jobs.busy("run")
            self._line = line
            self.formula.set_line(() if follows_run or self._at_rest.isActive() else line)
            self._at_rest.start(_REST_MILLISECONDS)

    def _show_round_in(self, control: QSlider | WholeNumber) -> None:
        if moment := self._workspace.moment:
            with QSignalBlocker(control):
                control.setMaximum(moment.last)
                if control.value() != moment.cursor:
                    control.setValue(moment.cursor)

    def _show_position(self) -> None:
        moment = self._workspace.moment
        self.setEnabled(moment is not None)
        if moment is None:
            return
        self._show_round_in(self.round)
        self._of.setText(f"of {moment.last:,}")
        result, replicate = moment.result, shown_replicate(moment.result, moment.view)
        self.replicate.setVisible(result.plan.resamples)
        self.replicate.display(
            result,
            result.plan.size + 1,
            lambda index: result.plan.name(index - 1) if index else result.fit.name,
            0 if replicate is None else replicate + 1,
        )

    def _restyle(self) -> None:
        theme = self._workspace.theme
        self._transport.setVisible(not theme.large)
        for each in self.steps:
            each.setVisible(not theme.large)
        self.headline.setFont(theme.font() if theme.large else theme.font(1.08, bold=True))
        self._fit_words()
        self.step_name.setFont(theme.font())
        self.formula.set_theme(theme)
        self.layout().setContentsMargins(theme.px(8), theme.px(5), theme.px(8), 0)  # type: ignore[union-attr]
        self.formula.setFixedHeight(
            round(self.formula.fontMetrics().height() * (3.6 if theme.large else 2.8))
        )
        self._draw_icons()
        self._narration.request()

    def _draw_icons(self) -> None:
        ink = self._workspace.theme.colour("ink")
        self.first.setIcon(icon("end", ink, mirrored=True))
        self.back.setIcon(icon("next", ink, mirrored=True))
        self.play.setIcon(icon("pause" if self.playing else "play", ink))
        self.on.setIcon(icon("next", ink))
        self.last.setIcon(icon("end", ink))
