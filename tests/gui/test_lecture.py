from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPixmapCache
from PySide6.QtWidgets import QDialog, QTextBrowser

from boostgui.actions.presenting import Presenter
from boostgui.views.pane import Pane
from core.analysis.words.narration import explanation, headline
from core.base.palette import NEGATIVE, POSITIVE
from core.data.source import PAINTED, DataSource
from core.experiment import Experiment
from core.model.stump import Stump
from core.rules.parts import CHOICE, REWEIGHTING, VOTE, WEIGHTS
from core.rules.settings import Boosting
from tests.gui.checks import assert_views_agree, class_shaded_at, dots_drawn, lines, marks

FOUR = Experiment(DataSource("four-points"), boosting=Boosting(4))


def texts(view):
    return " | ".join(key.text for key in view.legend.keys)


def test_a_round_in_four_steps_gives_nothing_away(gui):
    gui.open(FOUR, round=1, exact=True, hide_future=True)
    stage, bar = gui.window.stage, gui.window.cursor_bar
    canvas, cells = stage.left.view, lambda: stage.bottom.view.table.cells
    seen = []
    for key in ("Right", "PgDown", "Right", "Right"):
        gui.press(key)
        assert_views_agree(gui.window)
        row = [cells().text(1, at) for at in (5, 6, 7, 9)] if cells().rows > 1 else None
        reach = len(lines(stage.right.view)["∏Z"].xData)
        seen.append((gui.workspace.view.step, marks(canvas)["labels"].texts[2], row, reach))
    assert seen == [
        (WEIGHTS, "#3: 1/6", None, 1),
        (CHOICE, "#3: 1/6", ["1/6", "", "", ""], 1),
        (REWEIGHTING, "#3: 1/2", ["1/6", "½ ln 5", "(√5)/3", ""], 1),
        (VOTE, "#3: 1/2", ["1/6", "½ ln 5", "(√5)/3", "0.2500"], 2),
    ]
    assert bar.headline.text().split("  ")[-1].strip() == "Z = (√5)/3"
    gui.press(*["Left"] * 7, "PgUp", "Left")
    assert bar.round.value() == 0


def test_text_catches_up_with_a_fast_cursor(gui):
    gui.open("ring", round=1)
    bar, table = gui.window.cursor_bar, gui.window.stage.bottom.view.table
    for round in range(2, 31):
        gui.workspace.go_to(round)
        gui.until(lambda round=round: bar.slider.value() == round)
    # Not `settle`, which would hurry the timers.
    line = explanation(gui.workspace.moment)
    gui.until(lambda: bar.formula.shown == line and table.cells.tint(29, 0) is not None, 20)
    assert bar.round.value() == 30
    assert bar.headline.text() == headline(gui.workspace.moment)


def words(canvas, *, bold):
    """Their boxes, in the plotting area. The votes are bold, and the points' labels are not."""
    return [box.adjusted(1, 1, -1, -1) for word, box in canvas.plot.words.placed if word.bold == bold]


def in_sight(canvas, box):
    """Words may lie above the plotting area and to its right, but not on the axes."""
    area = canvas.plot.box.geometry()
    return QRectF(0, -area.top(), canvas.plot.width() - area.left(), area.bottom()).contains(box)


def dots_on_screen(canvas):
    dots = np.concatenate([canvas.plot.drawn[name].data for name in ("class 0", "class 1", "mistakes")])
    places = canvas.plot.to_pixels(dots["x"], dots["y"])
    return [QRectF(*(at - size / 2), size, size) for at, size in zip(places, dots["size"], strict=True)]


def test_the_canvass_text_hides_no_point_and_lies_on_no_line(gui):
    gui.window.resize(1024, 768)
    gui.open(Experiment(DataSource("ten-points"), boosting=Boosting(4)))
    canvas = gui.window.stage.left.view
    for round in range(1, 5):
        gui.workspace.go_to(round)
        gui.settle()
        labels = words(canvas, bold=False)
        assert len(labels) == 10
        boxes = labels + words(canvas, bold=True)
        assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
        assert not any(box.intersects(dot) for box in boxes for dot in dots_on_screen(canvas))
        assert all(in_sight(canvas, box) for box in boxes)
        first, last = canvas.plot.to_pixels(*canvas.plot.drawn["classifier"].getData())
        line = QRectF(QPointF(*first), QPointF(*last)).normalized().adjusted(-1, -1, 1, 1)
        assert not any(box.intersects(line) for box in labels)


def test_a_stumps_votes_slide_along_it_past_a_point(gui):
    corners = [(0, 0, -1), (0, 50, -1), (0, 100, -1), (1, 100, 1), (20, 0, 1), (-20, 0, -1)]
    gui.open(Experiment(DataSource(PAINTED, points=tuple(corners) * 3)), round=1, step=CHOICE)
    canvas = gui.window.stage.left.view
    votes = words(canvas, bold=True)
    assert len(votes) == 2
    assert not any(box.intersects(dot) for box in votes for dot in dots_on_screen(canvas))


def test_the_screen_shows_what_a_fresh_painting_would(gui):
    """Qt paints only what it believes to have changed, and keeps pictures of the rest."""
    gui.window.resize(800, 700)
    for name in ("ten-points", "bupa"):
        gui.open(Experiment(DataSource(name), boosting=Boosting(20)), round=2)
        gui.settle()
        plot = gui.window.stage.left.view.plot
        assert plot.drawn["boundary"].boundingRect() == plot.box.viewRect()
        place = QRect(plot.mapTo(gui.window, QPoint()), plot.size())
        shown = gui.window.screen().grabWindow(gui.window.winId()).copy(place).toImage()
        QPixmapCache.clear()
        assert shown == plot.grab().toImage().convertToFormat(shown.format()), name


def test_any_weak_learners_shading_fills_the_canvas(gui):
    gui.open(Experiment(DataSource("ten-points"), boosting=Boosting(1, learner="logistic")))
    canvas = gui.window.stage.left.view
    assert np.array(marks(canvas)["shading"].vote.extent) == pytest.approx(
        np.array(canvas.plot.box.viewRange())
    )
    assert len(canvas.plot.drawn["classifier"].xData) == len(canvas.plot.drawn["boundary"].xData) == 2


def test_a_view_with_no_picture_has_no_controls(gui):
    gui.open(FOUR, round=1, enlarged="why-stump")
    pane = gui.window.stage.left
    assert pane.view.ties.isVisible()
    gui.press("Home")
    assert pane.placeholder and not pane.view.ties.isVisible()


def test_two_pictures_stack_in_a_tall_pane(gui):
    gui.window.resize(1024, 768)
    gui.open(FOUR, panes=("features", "confusion"), tab="features")
    gui.window.sidebar.hide()
    gui.window.stage.setSizes([1000, 1])
    gui.settle()
    stage = gui.window.stage
    for plot, pane in ((stage.left.view.steps, stage.left), (stage.right.view.picture, stage.right)):
        assert plot.width() == pane.width()
    assert stage.bottom.view.steps.width() < 0.6 * stage.bottom.width()


def test_a_stumps_votes_stay_in_sight_at_the_edge(gui):
    gui.open(Experiment(DataSource("ring"), boosting=Boosting(500)))
    gui.press("F5")
    canvas = gui.window.stage.left.view
    assert [in_sight(canvas, box) for box in words(canvas, bold=True)] == [True, True]


def test_a_tables_cells_grow_for_the_hall(gui):
    def ink_height():
        table = gui.show("weights").view.table
        cell = table.viewport().grab(table.visualRect(table.model().index(0, 0))).toImage()
        dark = [
            [cell.pixelColor(x, y).lightness() < 128 for x in range(cell.width())]
            for y in range(cell.height())
        ]
        return sum(map(any, dark))

    gui.open(FOUR, round=1)
    at_the_desk = ink_height()
    gui.press("F5")
    assert ink_height() > 1.3 * at_the_desk > 0


def test_points_grow_visibly(gui):
    gui.open(FOUR, round=1, step=CHOICE)
    scatter, sizes = gui.window.stage.left.view.plot.drawn["class 1"], set()
    start = scatter.data["size"][0]
    gui.window.cursor_bar.by_steps(1)
    gui.until(lambda: sizes.add(scatter.data["size"][0]) or max(sizes) >= 1.4 * start)
    assert min(sizes) == start


def test_hasties_notation_shows_everywhere(gui):
    gui.open(FOUR, round=2, step=REWEIGHTING, exact=True)
    gui.press("N")
    assert "α = ln 5" in gui.window.cursor_bar.headline.text()
    assert "w_{i}^{(3)} = w_{i}^{(2)}" in gui.window.cursor_bar.formula.accessibleName()
    assert gui.window.stage.bottom.view.table.cells.title(6) == "α = ln((1 − err)/err)"
    cells = gui.show("weights").view.table.cells
    assert [cells.text(row, 2) for row in range(4)] == ["1/4", "3/4", "5/4", "1/4 ✗"]
    assert "exp(−y f / 2)" in texts(gui.show("bound").view)
    alpha = gui.show("why-alpha").view
    assert alpha.plot.drawn["least"].data["x"] == pytest.approx([np.log(5)])
    assert alpha.plot.drawn["Z"].yData.min() == pytest.approx(np.sqrt(5) / 3, abs=1e-4)


def test_a_point_selected_on_the_canvas_is_selected_everywhere(gui):
    gui.open(FOUR, tab="weights")
    gui.stroke(gui.window.stage.left.view.plot, (-1, 0))
    weights = gui.window.stage.bottom.view
    assert weights.point.value() == 3 and "#3, class +1" in texts(weights.votes)
    assert weights.votes.plots[0].drawn["sum"].yData == pytest.approx(
        np.cumsum(np.log([1, 3, 1 / 5, 9, 17])) / 2
    )
    assert "#3: " in texts(gui.show("margins").view)
    assert dots_drawn(gui.show("bound").view, "selection") == 1


def test_a_click_takes_a_tied_stump(gui):
    gui.open(FOUR, round=1)
    view = gui.show("why-stump").view
    assert "4 tied" in texts(view)
    gui.stroke(view.plots[1], (0.5, 0.25))
    rounds = gui.workspace.result.fit.rounds
    assert rounds[0].stump == Stump(1, 0.5, -1, 1)
    assert [each.epsilon for each in rounds] == pytest.approx([1 / 4, 1 / 6, 1 / 10, 1 / 18])
    gui.trigger("Undo")
    assert gui.workspace.result.fit.rounds[0].stump.feature == 0


def test_the_handle_tries_another_alpha(gui):
    gui.open(FOUR, round=1)
    view = gui.show("why-alpha").view
    gui.stroke(view.plot, (0.5, 1), (1.0, 1))
    assert view.plot.drawn["handle"].data["y"][0] == pytest.approx(0.75 / np.e + 0.25 * np.e, abs=0.01)


def test_features_sum_and_confusion(gui):
    gui.open(Experiment(DataSource("ten-points"), boosting=Boosting(3)))
    assert [term.t for term in gui.show("sum").view.terms] == [None, 1, 2, 3]
    assert gui.show("confusion").view.shown["train"].matrix.tolist() == [[5, 0], [0, 5]]
    gui.open("bupa")
    view = gui.show("features").view
    gui.stroke(view.bars, (0.01, -2))
    assert view.feature.currentIndex() == view.listed[2] == gui.workspace.view.feature


def test_the_sums_thumbnails_show_both_classes_where_labels_alternate(gui):
    gui.workspace.go_to(2)
    labels = gui.workspace.task.problem.y
    assert (labels[::2] == labels[0]).all()
    picture = gui.show("sum").view.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    colours = set(np.frombuffer(picture.constBits(), np.uint32).tolist())
    assert {QColor(NEGATIVE).rgb(), QColor(POSITIVE).rgb()} <= colours


def test_images_take_the_canvass_place(gui):
    gui.open(Experiment(DataSource("digits"), ("6",), ("5",), Boosting(10)), round=3)
    pane, moment = gui.window.stage.left, gui.workspace.moment
    assert pane.name == "images" and pane.view.pixel == divmod(moment.stump.feature, 8)
    assert [tile.caption for tile in pane.view.upper] == ["mean −1 (5)", "mean +1 (6)", "Σα"]
    assert moment.weights[pane.view.examples[0].point] == pytest.approx(moment.weights.max())
    gui.click(pane.view.controls[0])
    assert pane.name == "canvas"


def test_painting_from_blank_with_undo(gui):
    gui.trigger("Paint on a blank canvas")
    canvas, points = gui.window.stage.left.view, lambda: gui.workspace.experiment.data.points
    bar = canvas.hands.paint
    tools = {each.text(): each for each in (*bar.tools.buttons(), *bar.signs.buttons())}
    gui.stroke(canvas.plot, (0.5, 0.5))
    assert gui.workspace.result is None and dots_drawn(canvas, "class 1") == 1
    assert not gui.window.data.message.isVisible()
    gui.click(tools["−1"])
    gui.stroke(canvas.plot, (-0.5, 0.5))
    assert gui.workspace.result.fit.stop == "perfect"
    frame = canvas.plot.box.viewRange()
    gui.click(tools["Drag"])
    gui.stroke(canvas.plot, (-0.5, 0.5), (0, 0), (0.9, -0.5))
    assert points()[1] == pytest.approx((0.9, -0.5, -1), abs=0.02)
    assert class_shaded_at(canvas, 1.0, -0.5) == 0 and canvas.plot.box.viewRange() == frame
    gui.click(tools["Flip"])
    gui.stroke(canvas.plot, (0.5, 0.5), (0.51, 0.5))
    assert [sign for *_, sign in points()] == [-1, -1]
    gui.click(tools["Erase"])
    gui.stroke(canvas.plot, (0.5, 0.5))
    assert len(points()) == 1
    gui.press("Ctrl+Z", "Ctrl+Z")
    assert [sign for *_, sign in points()] == [1, -1]
    gui.click(tools["Spray"])
    gui.stroke(canvas.plot, (-0.5, -0.5), (-0.3, -0.5), (-0.1, -0.5))
    assert len(points()) == 8
    gui.type_in(bar.typed[0], 3)
    gui.click(bar.add_typed)
    assert points()[-1] == (3, 0, -1) and canvas.plot.box.viewRange()[0][1] > 3
    assert_views_agree(gui.window)


def test_painting_on_a_toy_keeps_its_points(gui):
    gui.press("B")
    gui.stroke(gui.window.stage.left.view.plot, (1, 1))
    assert gui.workspace.experiment.data.name == PAINTED
    assert gui.window.stage.left.subject.text() == "all 201 rows"


@pytest.mark.parametrize("key", "BY")
def test_a_tool_is_put_down_when_other_data_arrives_before_its_picture(gui, monkeypatch, key):
    gui.press(key)
    pane = gui.window.stage.left
    monkeypatch.setattr(pane, "draw", lambda moment: None)
    gui.workspace.choose_data(DataSource("bupa"))
    gui.settle()
    gui.stroke(pane.view.plot, (0.5, 0.5))
    assert gui.workspace.experiment.data.name == "bupa"
    assert not (pane.view.hands.paint.isVisible() or pane.view.hands.turn.isVisible())


def test_your_turn(gui):
    gui.open("ten-points", round=1)
    gui.press("Y")
    canvas = gui.window.stage.left.view
    turn = canvas.hands.turn
    assert (
        not len(canvas.plot.drawn["classifier"].xData) and gui.window.stage.bottom.view.table.cells.rows == 1
    )
    gui.stroke(canvas.plot, (5, 5))
    assert turn.verdict.text() == "Round 2: your ε = 0.357, the best ε = 0.214"
    gui.stroke(canvas.plot, (5, 5), (99, 5))
    votes = words(canvas, bold=True)
    assert all(in_sight(canvas, box) for box in votes) and votes[0].right() < votes[1].left()
    assert votes[1].right() > canvas.plot.box.width() - 10
    gui.type_in(turn.threshold, 8.5)
    gui.click(turn.take)
    second, third = gui.workspace.result.fit.rounds[1:3]
    assert (second.placed, second.stump.sign, third.placed) == ("flipped", -1, None)
    assert "flipped" in gui.window.cursor_bar.headline.text()


def test_your_turn_on_tiny_values(gui):
    gui.open(Experiment(DataSource(PAINTED, points=((1e-9, 0, -1), (3e-9, 1, 1), (2e-9, 2, -1)))))
    gui.press("Y")
    canvas = gui.window.stage.left.view
    gui.stroke(canvas.plot, (2.5e-9, 1))
    assert canvas.hands.turn.attempt.stump.threshold == pytest.approx(2.5e-9, abs=1e-10)


def test_a_pinned_run_is_labelled_by_what_differs(gui):
    gui.press("P")
    gui.type_in(gui.window.boosting.fields["boosting.learning_rate"], 0.5)
    drawn = lines(gui.window.stage.right.view)
    assert drawn["ν = 1: test error"].yData == pytest.approx(gui.workspace.pinned[0].summary("test").mean)
    assert drawn["ν = 0.5: test error"].yData == pytest.approx(gui.workspace.result.summary("test").mean)
    gui.press("Shift+P")
    assert len(lines(gui.window.stage.right.view)) == 3


def test_presenting_from_the_keyboard(gui):
    window, presenter = gui.window, gui.window.findChild(Presenter)
    presenter.set_appearance("dark")
    gui.press("Home", "F5", "PgDown", "PgDown", "R")
    theme = gui.workspace.theme
    assert window.isFullScreen() and theme.large and not theme.dark and gui.workspace.view.hide_future
    assert not window.sidebar.isVisible()
    assert [pane.name for pane in window.stage.shown()] == ["canvas", "bound"]
    assert window.minimumSizeHint().width() <= 1024 and window.minimumSizeHint().height() <= 768
    gui.press("1", "?")
    assert len(window.stage.shown()) == 1
    keys = window.findChild(QDialog, "Keys")
    assert "Your turn" in keys.findChild(QTextBrowser).toPlainText()
    keys.close()
    window.activateWindow()
    gui.until(window.isActiveWindow)
    gui.press("Esc")
    assert not window.isFullScreen() and gui.workspace.theme.dark and window.sidebar.isVisible()
    assert (gui.workspace.view.round, gui.workspace.view.step) == (1, CHOICE)


def test_hidden_views_cost_nothing(gui, monkeypatch):
    gui.workspace.set_view(tab="margins")
    gui.settle()
    gui.show("curves")
    drawn, draw = set(), Pane.draw
    monkeypatch.setattr(Pane, "draw", lambda pane, moment: drawn.add(pane.name) or draw(pane, moment))
    gui.press("Home")
    gui.workspace.set_experiment(replace(gui.workspace.experiment, boosting=Boosting(7)))
    gui.settle()
    assert drawn == {"curves"}
