"""Which of someone's functions train a stump, apply it, boost and vote: by their names, and by trying them.

Code that gives the right answers on the probes has found its role, whatever it is called. Code that does not is
given a role, and so can be called wrong, only where its names leave no doubt.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from core.base import wording
from core.base.errors import InputError
from core.check.cases import Case
from core.check.findings import Finding
from core.check.loop_reading import NONE, find_vote, lists_in, own_votes, probed, read_loop
from core.check.parameters import TEMPLATE_NAMES, meaning, own_name, styles_for, suits
from core.check.program import Caller, CallFailed, Program
from core.check.readers import Example, ReaderSearch
from core.check.student import Loop, Student, WeakLearner, stumps_in
from core.check.trace import traced, weights_before
from core.check.trainers import Fitted, Routine, Trainer, routines, trainers
from core.check.trials import ROUNDS, probes

_FITS = r"fit|train|boost|learn|run|build|find|best|search"
_OTHER_JOBS = r"err|acc|score|loss|eval|update|margin"
_OTHER_RULES = r"grad|logit|gentle|real|regress|xgb|samme|multi|sklearn|bag|forest"
_RESAMPLES = r"choice\(.*\bp *=|choices\(.*weights|\.sample\(.*weights"
_MOST_ROUTINES, _WELL_UNDER_WAY = 12, 30  # the latter in lines run

Failures = list[tuple[Trainer, CallFailed]]


class RoleSearch:
    def __init__(self, caller: Caller, chosen: Mapping[str, str]) -> None:
        """`chosen` gives a role a name, perhaps with the order of its arguments: `fit(y, X, w)`."""
        self._caller, self._program, self.chosen = caller, caller.program, dict(chosen)
        self._names = {role: text.partition("(")[0].strip() for role, text in chosen.items()}
        self._orders = {role: re.findall(r"\w+", text.partition("(")[2]) for role, text in chosen.items()}
        self._routines = list(routines(caller.program))
        self._failures: dict[str, Failures] = {"train": [], "adaboost": []}
        self.problems: dict[str, Finding] = {}
        known = [each.name for each in self._routines]
        for name in self._names.values():
            if name not in (*known, NONE):
                raise InputError(
                    f"The code has no {name}. It has {wording.joined(known[:30]) if known else 'nothing'}."
                )

    def student(self) -> Student:
        loop = self.loop()
        learner = self._learner(loop)
        if not learner and not loop:
            self._explain("train", partial(self._first_stump), False)
        if not loop:
            self._explain("adaboost", lambda each: each.fit(self._caller, probes()[0], ROUNDS), bool(learner))
        if loop and not loop.right and self._program.mentions(_RESAMPLES):
            title = (
                "It draws its examples at random by their weights, so its rounds have no one right answer."
            )
            self.problems["adaboost"], loop = Finding("unchecked", loop.trainer.name, title), None
        vote, problem = (loop.vote, loop.vote_problem) if loop else (None, None)
        if learner and not loop and learner.reader.callee:
            with suppress(CallFailed):
                examples = own_votes([learner.ensemble(self._caller, case, ROUNDS) for case in probes()])
                vote, problem = find_vote(
                    self._caller, examples, learner.trainer.style, self._names, {learner.reader.name}
                )
            # Any other may expect a model of another form.
            if vote and not vote.perfect and vote.name.lower() != "agg_class":
                vote, problem = (
                    None,
                    Finding("unchecked", vote.name, "There is no model of yours to give it."),
                )
            elif problem and problem.part.lower() != "agg_class":
                problem = Finding("unchecked", problem.part, "There is no model of yours to give it.")
        return Student(
            self._caller, learner, loop, vote, self.problems | ({"agg_class": problem} if problem else {})
        )

    def loop(self) -> Loop | None:
        found: list[Loop] = []
        for routine in self._candidates("adaboost"):
            for trainer in self._trainers(routine, "adaboost"):
                if loop := self._tried_loop(trainer):
                    if loop.right and (loop.vote is None or loop.vote.perfect) and not loop.vote_problem:
                        return loop
                    found.append(loop)
            if found and (self._is_named(routine, "adaboost") or any(each.right for each in found)):
                break
        return max(found, key=_merit, default=None)

    def broken(self, role: str) -> Trainer | None:
        """What should have the role, though it raises."""
        return next((trainer for trainer, _ in self._failures[role]), None)

    def _tried_loop(self, trainer: Trainer) -> Loop | None:
        try:
            fits = probed(self._caller, trainer)
        except CallFailed as error:
            self._note_failure("adaboost", trainer, error)
            return None
        lengths = [
            [len(stumps_in(each, series)) for each in (fits[0], fits[-1])] for series in lists_in(fits)
        ]
        loop = read_loop(self._caller, trainer, fits, self._names)
        moves = any(many != few for many, few in lengths)
        if loop.right:  # a stump by itself is right for one round
            return loop if trainer.takes_rounds or loop.fixed_rounds > 1 else None
        claims = trainer.sure and self._claims(trainer.routine, "adaboost")
        starts = any(each.starts_right for each in loop.gauges) and (moves or loop.fixed_rounds > 1)
        if (
            (trainer.setting and lengths and not moves)
            or not (claims or starts)
            or self._is_another(trainer.routine)
        ):
            return None
        if lengths and not any(many for many, _ in lengths) and not (loop.vote and loop.vote.exact):
            self._note_failure("adaboost", trainer, _no_rounds("It keeps no rounds: its lists stay empty."))
        elif (
            loop.vote
            or loop.gauges
            or loop.readable
            or (
                loop.vote_problem and loop.vote_problem.kind == "failed" and fits[0].parts[:2] != (None, None)
            )
        ):
            return loop
        elif fits[0].parts[:2] == (None, None) and "agg_class" in self._program.names:
            self._note_failure("adaboost", trainer, _no_rounds("It returned None, not its α and stumps."))
        elif claims:
            title = "It runs, but neither α nor predictions were found in what it returns."
            self.problems.setdefault("adaboost", Finding("unchecked", trainer.name, title))
        return None

    def _learner(self, loop: Loop | None) -> WeakLearner | None:
        found: list[WeakLearner] = []
        for routine in self._candidates("train"):
            if loop and routine.name == loop.trainer.name:
                continue
            for trainer in self._trainers(routine, "train"):
                if learner := self._tried_learner(trainer, loop):
                    if learner.reader.perfect:
                        return learner
                    found.append(learner)
            if found and self._is_named(routine, "train"):
                break
        best = max(found, key=lambda each: each.reader.merit, default=None)
        return None if best and loop and loop.right and _is_misread(best, loop) else best

    def _tried_learner(self, trainer: Trainer, loop: Loop | None) -> WeakLearner | None:
        examples, failures = [], []
        for case in probes():
            trace = traced(case, ROUNDS)
            for t in (0, 1, 3, 5):
                try:
                    fitted = trainer.fit(self._caller, Case(case.problem, weights_before(trace, t)))
                    examples.append(Example(fitted, trace.stumps[t]))
                except CallFailed as error:
                    failures.append(error)
                    break
        if not examples:
            self._note_failure("train", trainer, failures[0])
            return None
        name, passed = self._names.get("classify", ""), {trainer.name, "agg_class"}
        if loop and loop.trainer.routine.method:
            passed.add(f"{loop.trainer.name.rpartition('.')[0]}.predict")
        search = ReaderSearch(self._caller, "classify", examples, trainer.style, name, passed)
        reader = search.theirs()
        claims = (
            trainer.sure and self._claims(trainer.routine, "train") and not self._is_another(trainer.routine)
        )
        decided = reader and (reader.perfect or re.search("classify|predict", own_name(reader.name)))
        if not decided and not (
            search.failure and search.failure[0].name.lower() == "classify" and search.is_to_blame
        ):
            reader = search.by_fields() or reader or search.in_result()
        if reader and (reader.perfect or claims or reader.exact > 0.5):
            return WeakLearner(trainer, reader)
        if claims and search.failure and search.is_to_blame:
            self._failures["train"].append((trainer, search.failure[1]))
            self.problems.setdefault("classify", search.failure[1].finding(search.failure[0].name))
        return None

    def _first_stump(self, trainer: Trainer) -> Fitted:
        return trainer.fit(self._caller, probes()[0])

    def _candidates(self, role: str) -> list[Routine]:
        name = self._names.get(role, "")
        found = (
            [each for each in self._routines if name in (each.name, each.name.rpartition(".")[0])]
            if name
            else [
                each
                for each in self._routines
                if suits(each.name, role) >= 0
                and not (role == "train" and _is_boosting(each))
                and not (
                    "AdaBoostClassifier" in each.names_used()
                    and "AdaBoostClassifier" not in self._program.names
                )
            ]
        )
        found = [each for each in found if next(self._trainers(each, role), None)]

        def rank(routine: Routine) -> tuple[bool, ...] | tuple[int, ...]:
            return (
                self._is_named(routine, role),
                not self._is_another(routine),
                self._claims(routine, role),
                suits(routine.name, role),
            )

        return sorted(found, key=rank, reverse=True)[:_MOST_ROUTINES]

    def _trainers(self, routine: Routine, role: str) -> Iterator[Trainer]:
        order = [meaning(each) or each for each in self._orders.get(role, ())]
        for trainer in trainers(self._program, routine, role, order):
            styles = list(styles_for(self._program))
            yield from (replace(trainer, style=style) for style in (styles if trainer.sure else styles[:4]))

    def _is_named(self, routine: Routine, role: str) -> bool:
        """By the user, or as in the template."""
        owner = routine.name.rpartition(".")[0] if own_name(routine.name) in ("fit", "train") else ""
        return role in self._names or role in (routine.name.lower(), owner.lower())

    def _claims(self, routine: Routine, role: str) -> bool:
        name = own_name(routine.name)
        if isinstance(routine.target, type) and not routine.method:
            return (
                role in self._names
                and self._names[role] == routine.name
                and not hasattr(routine.target, "fit")
            )
        fits = not routine.method or re.search(_FITS + "|stump", name)
        telling = suits(routine.name, role) > 0 and fits and not re.search(_OTHER_JOBS, name)
        return bool(telling or (role in self._names and fits))

    def _is_another(self, routine: Routine) -> bool:
        return bool(re.search(_OTHER_RULES, routine.name.lower())) and not self._names

    def _note_failure(self, role: str, trainer: Trainer, error: CallFailed) -> None:
        if self._claims(trainer.routine, role) and not self._is_another(trainer.routine):
            self._failures[role].append((trainer, error))

    def _explain(self, role: str, attempt: Callable[[Trainer], object], others_work: bool) -> None:
        """By the failure of the way of calling that got furthest."""
        failures = self._failures[role]
        if not failures or (role == "train" and "classify" in self.problems):
            return
        failures = [each for each in failures if each[0].routine is failures[0][0].routine]
        failures = [each for each in failures if each[0].sure][:12] or failures[:1]
        lines = [self._caller.lines_run(partial(attempt, trainer)) for trainer, _ in failures]
        trainer, error = failures[lines.index(max(lines))]
        plain = trainer.sure and "learner" not in trainer.kinds
        evident = others_work or max(lines) > _WELL_UNDER_WAY or _takes_arrays(self._program)
        as_template = trainer.name in TEMPLATE_NAMES and "classify" in self._program.names
        if error.foreign or error.unwritten or (plain and (error.certain or evident or as_template)):
            self.problems[role] = error.finding(trainer.name)
        else:
            title = f"No way was found to call it. As {trainer.words()}, it fails: {error}"
            self.problems[role] = Finding("unchecked", trainer.name, title)


def _is_misread(learner: WeakLearner, loop: Loop) -> bool:
    """Beside a right loop, a stump that seems wrong has been called in the wrong way, or leaves its sign to α.

    Only the template's functions are held to what the template says.
    """
    if (learner.trainer.name, learner.reader.name) != ("train", "classify"):
        return True
    is_vote = loop.vote and loop.vote.name == "classify"
    return bool(is_vote or (loop.stump and loop.stump.name == "classify" and learner.reader.exact))


def _merit(loop: Loop) -> float:
    readers = sum(each.merit for each in (loop.vote, loop.stump) if each)
    return 100 * loop.right + readers + 4 * max((each.merit for each in loop.gauges), default=0)


def _is_boosting(routine: Routine) -> bool:
    return suits(routine.name, "adaboost") > 0 and not re.search(
        "stump|weak|best|split|thresh", routine.name.lower()
    )


def _takes_arrays(program: Program) -> bool:
    return program.mentions(r"\w\[:, *\w") and not program.mentions(r"pandas")


def _no_rounds(message: str) -> CallFailed:
    failure = CallFailed(message)
    failure.certain = True
    return failure
