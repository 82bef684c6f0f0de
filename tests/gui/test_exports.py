import csv
import threading
from dataclasses import replace
from importlib import import_module

import pytest
from PIL import Image
from pypdf import PdfReader
from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog

from boostgui.actions.filming import save_rounds
from boostgui.actions.lessons import open_lesson
from boostgui.actions.lessons_player import Player
from boostgui.actions.presenting import Presenter
from boostgui.dialogs.progress import JobProgress
from boostgui.views import VIEWS
from boostgui.views.rivals import svm
from boostgui.views.slides import Slide
from boostgui.widgets import formula
from core.base.palette import POSITIVE
from core.base.table import ValueTable
from core.data.source import DataSource
from core.evaluation.settings import Evaluation
from core.experiment import Experiment
from core.lessons.library import LESSONS
from core.rules.settings import Boosting

FOUR = Experiment(DataSource("four-points"), boosting=Boosting(4))


@pytest.fixture
def save(gui, monkeypatch, tmp_path):
    def trigger(text, name):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / name), ""))
        gui.trigger(text)
        return tmp_path / name

    gui.open(FOUR)
    return trigger


def test_a_png_is_light_even_in_a_dark_window(gui, save):
    gui.window.findChild(Presenter).set_appearance("dark")
    gui.settle()
    with Image.open(save("Save the left view as PNG…", "canvas.png")) as picture:
        colours = {f"#{r:02x}{g:02x}{b:02x}" for _, (r, g, b) in picture.convert("RGB").getcolors(1 << 24)}
        assert picture.width >= 1500 and picture.convert("RGB").getpixel((0, 0)) == (255, 255, 255)
    assert POSITIVE in colours


def test_dots_are_stamped_as_sharp_as_the_picture_not_drawn_one_by_one(gui, monkeypatch):
    scatter, ratios, drawn = import_module("pyqtgraph.graphicsItems.ScatterPlotItem"), [], []
    render, draw = scatter.renderSymbol, scatter.drawSymbol
    monkeypatch.setattr(
        scatter, "renderSymbol", lambda *look, dpr: ratios.append(dpr) or render(*look, dpr=dpr)
    )
    monkeypatch.setattr(scatter, "drawSymbol", lambda *look: drawn.append(1) or draw(*look))
    gui.press("Ctrl+1")
    QGuiApplication.clipboard().clear()
    assert ratios[-1] == 2 and len(drawn) == len(ratios)


def test_every_lecture_view_copies_as_a_picture(gui):
    gui.open(FOUR)
    pictures = []
    for name in [name for name, kind in VIEWS.items() if kind.tabbed and not kind.needs_pinned]:
        gui.show(name)
        gui.press("Ctrl+1")
        picture = QGuiApplication.clipboard().image()
        assert not picture.isNull() and picture not in pictures, name
        pictures.append(QImage(picture))
    QGuiApplication.clipboard().clear()


def test_dear_work_for_a_picture_is_done_once_and_on_a_worker(gui, save, monkeypatch):
    threads = {"study_svm": [], "typeset": []}

    def note(module, name):
        real = getattr(module, name)
        monkeypatch.setattr(
            module, name, lambda *given: threads[name].append(threading.get_ident()) or real(*given)
        )

    note(svm, "study_svm")
    note(formula, "typeset")
    gui.show("svm")
    formula._known.clear()
    borrowed = save("Save the left view as PNG…", "borrowed.png").read_bytes()
    assert len(threads["study_svm"]) == 1
    gui.window.stage.left.view.rest()
    assert save("Save the left view as PNG…", "afresh.png").read_bytes() == borrowed
    gui.window.stage.left.view.rest()
    save("Save the rounds as an animated GIF…", "rounds.gif")
    assert len(threads["study_svm"]) >= 3 and threads["typeset"]
    assert threading.get_ident() not in threads["study_svm"] + threads["typeset"]


def test_a_table_is_written_out_for_the_clipboard_on_a_worker(gui, monkeypatch):
    monkeypatch.setattr(ValueTable, "delimited", lambda *_: str(threading.get_ident()))
    gui.click(gui.window.stage.bottom.view.controls[0])
    assert int(QGuiApplication.clipboard().text()) != threading.get_ident()
    QGuiApplication.clipboard().clear()


def test_the_window_closes_in_the_middle_of_a_picture_and_a_film(gui, tmp_path):
    gui.action("Copy the left view").trigger()
    save_rounds(gui.window, gui.workspace.moment, tmp_path / "rounds.gif")
    save_rounds(gui.window, gui.workspace.moment, tmp_path / "rounds.pdf")
    gui.window.close()
    gui.settle()
    assert not list(tmp_path.iterdir()) and QGuiApplication.clipboard().image().isNull()


def test_curves_and_rounds_as_csv(gui, save):
    gui.press("N")
    with save("Save the rounds as CSV…", "rounds.csv").open(encoding="utf-8-sig") as file:
        assert float(next(csv.DictReader(file))["alpha_hastie"]) == pytest.approx(1.098612)
    with save("Save the curves as CSV…", "curves").with_suffix(".csv").open() as file:
        assert [float(row["train_mean"]) for row in csv.DictReader(file)] == [0.25, 0.25, 0, 0]


def test_the_rounds_as_a_gif_and_as_pdf_pages(save):
    with Image.open(save("Save the rounds as an animated GIF…", "rounds.gif")) as film:
        assert film.n_frames == 5
    pages = PdfReader(save("Save the rounds as PDF pages…", "rounds.pdf")).pages
    assert len(pages) == 5 and "training error" in pages[2].extract_text()
    # The vote's shading is the one image.
    assert all(len(page.images) <= 1 for page in pages) and not pages[0].images


def test_the_open_lesson_as_slides(gui, save):
    open_lesson(gui.window, LESSONS["two-notations"])
    gui.settle()
    steps = gui.window.findChild(Player).lesson.steps
    pages = PdfReader(save("Save as PDF slides…", "slides.pdf")).pages
    assert len(pages) == len(steps) and steps[-1].title in pages[-1].extract_text()


def test_the_plots_of_a_film_stay_in_place(gui):
    """At every width, since a legend wraps at only a few."""
    gui.open(Experiment(DataSource("moons"), boosting=Boosting(12), evaluation=Evaluation("cv", 2)))
    moment = gui.workspace.moment
    for name, first in (("canvas", 0), ("curves", 0), ("margins", 1), ("why-stump", 1), ("bound", 1)):
        slide = Slide(gui.workspace, [name], QSize(700, 400), 1)
        slide.deleteLater()
        (pane,), heights = slide.panes, set()
        for round in (first, 2, 12):
            pane.draw(replace(moment, view=replace(moment.view, round=round, hide_future=True)))
            heights.add(tuple(legend_heights(pane.view.legend)))
        assert len(heights) == 1, name


def legend_heights(legend):
    for width in range(300, 800, 10):
        legend.resize(width, legend.height())
        yield legend.height()


@pytest.mark.parametrize("name", ["rounds.gif", "rounds.pdf"])
def test_a_cancelled_film_leaves_no_file(gui, tmp_path, name):
    save_rounds(gui.window, gui.workspace.moment, tmp_path / name)
    gui.window.findChild(JobProgress).canceled.emit()
    gui.settle()
    assert not list(tmp_path.iterdir())


def test_a_folder_that_cannot_be_written_is_named(gui, save, tmp_path):
    (tmp_path / "file").touch()
    save("Save the rounds as CSV…", "file/rounds.csv")
    assert "Cannot write" in gui.window.message.text.text()
