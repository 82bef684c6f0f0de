"""Taking the work away: the model, its predictions, and text that repeats the run."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from boostgui.actions.importing import remember_file
from boostgui.actions.saving import saver_of
from boostgui.widgets.files import ask_where_to_save
from boostgui.window import Window
from boostgui.worker import Job
from core.base.errors import InputError
from core.data.load import is_file
from core.data.read_settings import Layout
from core.experiment.result import Result
from core.prediction.predictor import Predictor, own_learner_error, predictor_of
from core.saving.model_file import is_model_file, read_model, write_model
from core.saving.reproducing import as_command, as_python, command_line, why_no_command


def install(window: Window) -> None:
    keeper, action = _Keeper(window), partial(window.action, "File")
    action("Save the mode&l…", "The model on all rows, at the cursor's round", keeper.save_model)
    action("Predict ne&w rows…", "Use the model on all rows on another file", keeper.predict)
    action("Copy as P&ython", "A script that gives the numbers on screen", keeper.copy_python)
    action("Copy as comma&nd", "A command that gives the numbers on screen", keeper.copy_command)
    window.openers.insert(0, keeper.open)


class _Keeper(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self._workspace = window, window.workspace
        self._predicted_for: object = None  # the data whose test file has had its predictions
        window.workspace.status_changed.connect(self._predict_test_file)

    def save_model(self) -> None:
        if (make := self._model()) and (result := self._workspace.result):
            path = ask_where_to_save(self._window, f"{Path(result.task.dataset.name).stem}-model.json")

            def work(path: Path) -> str:
                write_model(path, predictor := make())
                return f"Saved {path.name}. {predictor}."

            if path:
                job = Job(partial(work, path), self._workspace.report, self._workspace.told.emit)
                self._workspace.jobs.start(path, job)

    def predict(self) -> None:
        if (make := self._model()) and (result := self._workspace.result):
            source = result.experiment.data
            if result.task.dataset.unlabelled and source.test_file:
                self._show(make, Path(source.test_file), source.read.test_layout)
            else:
                self._show(make)

    def open(self, path: Path) -> bool:
        """A saved model, or a file that has the model's columns and nothing to learn from."""
        from core.prediction.new_rows import lacks_only_label

        if is_model_file(path):
            remember_file(path)
            self._show(partial(read_model, path))
            return True
        result = self._finished()
        if not result or result.method.isolated or not is_file(result.experiment.data.name):
            return False
        dataset = result.task.dataset
        if not lacks_only_label(path, dataset.encoder.columns, dataset.label, dataset.conventions.names):
            return False
        self._show(partial(predictor_of, result, self._round(result)), path)
        return True

    def copy_python(self) -> None:
        if result := self._result():
            self._copy(as_python(result, self._workspace.view.round), "Copied the script.")

    def copy_command(self) -> None:
        if not (result := self._result()):
            return
        reason, saver = why_no_command(result.experiment), saver_of(self._window)
        if not reason:
            self._copy(as_command(result), "Copied the command.")
        elif saver.path and not (self._window.isWindowModified() or self._workspace.out_of_date):
            self._copy(command_line("run", str(saver.path.absolute())), "Copied the command.")
        else:
            advice = "Save the experiment, and the command will run that file."
            self._workspace.report(InputError(f"No option can stand for {reason}. {advice}"))

    def _copy(self, text: str, message: str) -> None:
        QGuiApplication.clipboard().setText(text)
        self._workspace.told.emit(message)

    def _finished(self) -> Result | None:
        result = self._workspace.result
        return result if result and result.fit.rounds and not self._workspace.jobs.busy("run") else None

    def _result(self) -> Result | None:
        if not (result := self._finished()):
            self._workspace.told.emit("Run an experiment to its end, or stop it, first.")
        return result

    def _round(self, result: Result) -> int:
        """Before the first round there is no model yet, so the whole one is meant."""
        return self._workspace.view.round or len(result.fit.rounds)

    def _model(self) -> Callable[[], Predictor] | None:
        result = self._result()
        if result and result.method.isolated:
            self._workspace.report(own_learner_error())
            return None
        return partial(predictor_of, result, self._round(result)) if result else None

    def _predict_test_file(self) -> None:
        result = self._finished()
        if result and result.complete and result.task.dataset.unlabelled and not result.method.isolated:
            before, self._predicted_for = self._predicted_for, result.experiment.data
            if before != self._predicted_for:
                self.predict()

    def _show(
        self, make: Callable[[], Predictor], file: Path | None = None, layout: Layout | None = None
    ) -> None:
        from boostgui.dialogs.predictions import PredictionsDialog  # not needed for the first picture

        for earlier in self._window.findChildren(PredictionsDialog):
            earlier.reject()
        PredictionsDialog(self._workspace, self._window, make, file, layout or Layout()).show()
