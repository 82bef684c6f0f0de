"""Reading a saved file, and asking about each file it names that is missing, changed, or code."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from boostgui.status import Failure
from boostgui.widgets.files import PYTHON_FILES, ask_for_file
from boostgui.widgets.question import Question
from boostgui.worker import Job
from core.learners import own_file
from core.saving.document import Opened
from core.saving.named_files import FileProblem, code_in

Then = Callable[[Any], None]


class FileQuestions(Question):
    """Nothing changes until every question is answered: only then does `then` get the record."""

    def open_file(self, path: Path, read: Callable[[Path], Opened[Any]], then: Then) -> None:
        self._check(path.name, lambda: read(path).found_in(path.parent), then)

    def _check(self, name: str, make: Callable[[], Opened[Any]], then: Then) -> None:
        def work() -> tuple[Opened[Any], list[FileProblem]]:
            opened = make()
            return opened, opened.problems()

        self.hide()
        self._workspace.jobs.start(
            self, Job(work, self._failed, lambda found: self._decide(name, then, *found))
        )

    def _failed(self, error: Exception) -> None:
        problem = Failure.of(error)
        self._workspace.report(error) if problem.details else self.ask(problem.text, {}, "error")

    def _decide(self, name: str, then: Then, opened: Opened[Any], problems: list[FileProblem]) -> None:
        if missing := [each for each in problems if each.missing]:
            find = partial(self._find, name, then, opened, missing[0].path)
            self.ask(
                f"{name} cannot open yet. {' '.join(map(str, missing))}",
                {"Find it…": find, "Cancel": self.hide},
            )
        elif problems:
            anyway = partial(self._decide, name, then, opened, [])
            self.ask(" ".join(map(str, problems)), {"Open anyway": anyway, "Cancel": self.hide})
        else:
            self._ask_about_code(name, partial(then, opened.record), code_in(opened.record))

    def _ask_about_code(self, name: str, go_on: Callable[[], None], files: list[str]) -> None:
        """One at a time, so that no path is cut off the end of a long question."""
        if not files:
            go_on()
            return

        def agreed() -> None:
            own_file.pick(files[0])
            self._ask_about_code(name, go_on, files[1:])

        self.ask(
            f"{name} uses the Python file {files[0]} as its weak learner. That code would run with your own "
            "rights, so go on only if you trust it.",
            {"Run the code": agreed, "Cancel": self.hide},
        )

    def _find(self, name: str, then: Then, opened: Opened[Any], lost: str) -> None:
        kinds = PYTHON_FILES if own_file.is_file(lost) else ""
        if found := ask_for_file(self, f"Where is {Path(lost).name}?", kinds=kinds):
            path = Path(found)
            self._check(name, lambda: opened.relocated(lost, str(path)).found_in(path.parent), then)
        else:
            self.show()
