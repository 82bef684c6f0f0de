"""Someone's code, run on an experiment's own replicates, to lay over the reference curves."""

from collections.abc import Generator, Mapping
from contextlib import closing

from core.base import wording
from core.base.table import Cell, ValueTable
from core.check.beside import OwnCurves
from core.check.cases import two_class_problem
from core.check.code import CodeFile, time_limit
from core.check.findings import Finding
from core.check.own_curves import PART, FunctionsUsed, WholeTrainingError, run_code
from core.check.watchdog import DidNotReturn, with_watchdog
from core.evaluation.history import History, Summary
from core.experiment.result import Result
from core.model.sample import Problem
from core.process.progress import report
from core.rules.stream import ERRORS, Block

EXPERIMENT_SECONDS = 600.0
GAP_NOTE = "Ties, threshold placement and the constant stump can move the curves of right code too."
NOT_RUN = Finding("skipped", PART, "It starts once the code runs on small cases.")

Event = Block | Finding | FunctionsUsed | WholeTrainingError


class OwnRun(OwnCurves):
    """Starts empty; `compute` yields the events that `add` fills it with, on another thread if need be."""

    def __init__(
        self,
        reference: Result,
        code: CodeFile,
        seconds: float = EXPERIMENT_SECONDS,
        roles: Mapping[str, str] = {},
    ) -> None:
        two_class_problem(reference.task)
        self.reference, self.code, self._seconds = reference, code, time_limit(seconds)
        self.history = History((*ERRORS, "bound"), reference.plan.size, reference.method.rounds, ["bound"])
        self.findings: list[Finding] = []
        self._roles = dict(roles)
        self._functions: dict[str, str] = {}
        if (
            not reference.method.classic
            or reference.method.options["learning_rate"] != 1
            or reference.method.placed
        ):
            title = (
                "Your code is taken as plain discrete AdaBoost with stumps. The reference curves come from "
                "other settings, so they will differ."
            )
            self.findings.append(Finding("note", PART, title))

    def compute(self) -> Generator[Event, None, None]:
        task = self.reference.task
        test = self.reference.fit.test
        # Fresh problems leave their sorted copies behind.
        problems = [each and Problem(each.X, each.y) for each in (task.problem, test)]
        try:
            yield from with_watchdog(
                run_code,
                self.code,
                self._roles,
                self._seconds,
                self.reference.experiment,
                *problems,
            )
        except DidNotReturn as lost:
            yield Finding("failed", PART, str(lost))

    def add(self, event: Event) -> None:
        if isinstance(event, Block):
            self.history.add(event)
        elif isinstance(event, Finding):
            if event not in self.findings:
                self.findings.append(event)
        elif isinstance(event, WholeTrainingError):
            self.history.apparent = event.curve
        else:
            self._functions = event.functions

    def complete(self) -> "OwnRun":
        report(f"Running {self.code.path.name}", 0)
        with closing(self.compute()) as events:
            for event in events:
                self.add(event)
                report(share=self.progress)
        return self

    @property
    def progress(self) -> float:
        return self.history.finished / self.history.replicates

    def summary(self, curve: str) -> Summary | None:
        return self.history.summary(curve)

    @property
    def label(self) -> str:
        name, plan = wording.shorten(self.code.path.name), self.reference.plan
        if self.history.finished == plan.size:
            return name
        return f"{name}, {self.history.finished:,} of {wording.plural(plan.size, plan.unit)}"

    @property
    def credit(self) -> str:
        """Whose code made the curves, for a report."""
        lacking = {"adaboost": "the boosting loop", "agg_class": "the vote"}
        theirs = ", ".join(dict.fromkeys(self._functions.values()))
        ours = " and ".join(part for name, part in lacking.items() if name not in self._functions)
        return (
            f"The curves marked {self.label} come from {theirs} in {self.code.credit}"
            + (f", with {ours} from boostgui" if ours else "")
            + ". The reference curves come from boostgui, on the same replicates."
        )

    @property
    def statement(self) -> str:
        return " ".join(
            [self.credit, *(each.title for each in self.findings if each.kind in ("failed", "note"))]
        )

    def curves_table(self) -> ValueTable:
        columns: dict[str, list[Cell]] = {"round": list(range(1, self.history.rounds + 1))}
        for curve, summary in self.summaries(self.reference.curves).items():
            columns[f"{curve}_mean"] = summary.mean.tolist()
            if summary.sd is not None:
                columns[f"{curve}_sd"] = summary.sd.tolist()
        return ValueTable.of_columns(columns)
