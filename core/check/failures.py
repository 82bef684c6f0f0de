"""Code that fails in every way of calling it: is it wrong, or was the right way not found?"""

from functools import partial

from core.check.findings import Finding
from core.check.parameters import PLAIN, TEMPLATE_NAMES
from core.check.program import Caller, CallFailed
from core.check.trainers import Trainer
from core.check.trials import ROUNDS, probes

_WELL_UNDER_WAY = 30  # lines run; data of the wrong form fails sooner
_MOST_WAYS = 12


class Failures:
    def __init__(self, caller: Caller) -> None:
        self._caller = caller
        self._raised: dict[str, list[tuple[Trainer, CallFailed]]] = {"train": [], "adaboost": []}
        self._stump_ran: Trainer | None = None
        self.problems: dict[str, Finding] = {}  # by role

    def raised(self, role: str, trainer: Trainer, error: CallFailed) -> None:
        self._raised[role].append((trainer, error))

    def ran(self, trainer: Trainer, problem: Finding) -> None:
        """It trained a stump, which could not be applied."""
        self._stump_ran = self._stump_ran or trainer
        self.problems.setdefault("train", problem)

    def first(self, role: str) -> Trainer | None:
        """What should have the role, though it fails."""
        plain = (trainer for trainer, _ in self._raised[role] if trainer.style == PLAIN)
        return next(plain, self._stump_ran if role == "train" else None)

    def explain(self, role: str, *, others_work: bool) -> None:
        """By the way of calling that got furthest."""
        caller, program, raised = self._caller, self._caller.program, self._raised[role]
        if not raised or (role == "train" and self._stump_ran and self._stump_ran.style == PLAIN):
            return
        raised = [each for each in raised if each[0].routine is raised[0][0].routine]
        distinct: dict[str, tuple[Trainer, CallFailed]] = {}  # ways that fail alike would crowd out the rest
        for each in raised:
            if each[0].sure:
                distinct.setdefault(str(each[1]), each)
        raised = list(distinct.values())[:_MOST_WAYS] or raised[:1]
        rounds = ROUNDS if role == "adaboost" else 1
        lines = [caller.lines_run(partial(trainer.fit, caller, probes()[0], rounds)) for trainer, _ in raised]
        # Examples taken for features may run for longer, until two shapes clash.
        ranks = [
            (count > _WELL_UNDER_WAY and not error.is_misfit, count)
            for count, (_, error) in zip(lines, raised, strict=True)
        ]
        trainer, error = raised[ranks.index(max(ranks))]
        if role == "adaboost" and role in self.problems and error.is_misfit:
            return  # called in another way it runs, so this way is not the one meant
        takes_arrays = program.mentions(r"\w\[:, *\w") and not program.mentions("pandas")
        as_template = trainer.name.lower() in TEMPLATE_NAMES and "classify" in program.names
        evident = error.certain or others_work or max(lines) > _WELL_UNDER_WAY or takes_arrays or as_template
        evident = evident and "AssertionError" not in str(error)  # it may insist on its own data
        if error.foreign or error.unwritten or (trainer.sure and "learner" not in trainer.kinds and evident):
            self.problems[role] = error.finding(trainer.name)
        else:
            title = f"No way was found to call it. As {trainer.words()}, it fails: {error}"
            self.problems[role] = Finding("unchecked", trainer.name, title)
