"""Which of someone's functions train a stump, apply it, boost and vote: by their names, and by trying them.

Code that gives the right answers on the probes has found its role, whatever it is called. Code that does not
is given a role, and so can be called wrong, only where its names leave no doubt.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from core.base import wording
from core.base.errors import InputError
from core.check.failures import Failures
from core.check.findings import Finding
from core.check.loop_reading import NONE, find_vote, own_votes, probed, read_loop, stump_examples
from core.check.parameters import PLAIN, meaning, own_name, styles_for, suits
from core.check.program import Caller, CallFailed
from core.check.reader_search import ReaderSearch
from core.check.readers import Reader
from core.check.student import Loop, Student, WeakLearner
from core.check.trainers import Routine, Trainer, routines, trainers
from core.check.trials import ROUNDS, probes

_FITS = r"fit|train|boost|learn|run|build|find|best|search"
_OTHER_JOBS = r"err|acc|score|loss|eval|update|margin"
_OTHER_RULES = r"grad|logit|gentle|real|regress|xgb|samme|multi|sklearn|bag|forest"
_RESAMPLES = r"choice\(.*\bp *=|choices\(.*weights|\.sample\(.*weights"
_SPLITS = ("train_test_split", "KFold", "StratifiedKFold", "array_split", "permutation", "shuffle")
_MOST_ROUTINES = 12

Found = TypeVar("Found", Loop, WeakLearner)


class RoleSearch:
    def __init__(self, caller: Caller, chosen: Mapping[str, str]) -> None:
        """`chosen` gives a role a name, perhaps with the order of its arguments: `fit(y, X, w)`."""
        self._caller, self._program, self.chosen = caller, caller.program, dict(chosen)
        self._names = {role: text.partition("(")[0].strip() for role, text in chosen.items()}
        self._orders = {role: re.findall(r"\w+", text.partition("(")[2]) for role, text in chosen.items()}
        self._routines = list(routines(caller.program))
        self.failures = Failures(caller)
        known = [each.name for each in self._routines]
        for name in self._names.values():
            if name not in (*known, NONE):
                raise InputError(
                    f"The code has no {name}. It has {wording.joined(known[:30]) if known else 'nothing'}."
                )

    def student(self) -> Student:
        loop = self.loop()
        learner = self._learner(loop)
        if not loop:
            self.failures.explain("adaboost", others_work=bool(learner))
        if not learner and not loop:
            self.failures.explain("train", others_work=False)
        problems = self.failures.problems
        if loop and not loop.right and self._draws_examples(loop.trainer.routine):
            title = "It draws its own sample of the examples, so its rounds have no one right answer."
            problems["adaboost"], loop = Finding("unchecked", loop.trainer.name, title), None
        vote, problem = (loop.vote, loop.vote_problem) if loop else self._vote_without_loop(learner)
        return Student(
            self._caller, learner, loop, vote, problems | ({"agg_class": problem} if problem else {})
        )

    def loop(self) -> Loop | None:
        found: list[Loop] = []
        for routine in self._candidates("adaboost"):
            for trainer in self._trainers(routine, "adaboost"):
                # Run for its default number of rounds, a loop would get away with one too few.
                if not trainer.takes_rounds and any(
                    each.trainer.routine is routine and each.moves for each in found
                ):
                    continue
                if loop := self._tried_loop(
                    trainer, any(each.alpha and each.alpha.starts_right for each in found)
                ):
                    if loop.right and (loop.vote is None or loop.vote.perfect) and not loop.vote_problem:
                        return loop
                    found.append(loop)
            if found and (self._is_named(routine, "adaboost") or any(each.right for each in found)):
                break
        return self._likeliest("adaboost", found)

    def other_loops(self, student: Student) -> list[str]:
        """Those that claim to boost too, and are not checked."""
        chosen = student.loop and student.loop.trainer.routine.target
        others = [each for each in self._candidates("adaboost") if chosen and each.target is not chosen]
        names = [
            each.name
            for each in others
            if self._claims(each, "adaboost") and not re.search("predict|classify", each.name)
        ]
        return [name for name in names if name not in student.roles().values()]

    def _draws_examples(self, routine: Routine) -> bool:
        return self._program.mentions(_RESAMPLES) or not routine.names_used().isdisjoint(_SPLITS)

    def _tried_loop(self, trainer: Trainer, only_if_right: bool) -> Loop | None:
        try:
            fits = probed(self._caller, trainer)
        except CallFailed as error:
            self._note_failure("adaboost", trainer, error)
            return None
        loop = read_loop(self._caller, trainer, fits, self._names, only_if_right)
        if loop.right:  # a stump by itself is right for one round
            return loop if trainer.takes_rounds or loop.fixed_rounds > 1 else None
        claims = trainer.sure and self._claims(trainer.routine, "adaboost")
        starts = any(each.starts_right for each in loop.gauges) and (loop.moves or loop.fixed_rounds > 1)
        ignores_setting = trainer.setting and any(loop.lengths) and not loop.moves
        if only_if_right or ignores_setting or not (claims or starts) or self._is_another(trainer.routine):
            return None
        returns = any(each is not None for each in fits[0].parts[:2])
        vote_fails = loop.vote_problem and loop.vote_problem.kind == "failed"
        if loop.lengths and not any(loop.lengths) and not (loop.vote and loop.vote.exact):
            self._note_failure("adaboost", trainer, _no_rounds("It keeps no rounds: its lists stay empty."))
        elif loop.vote or loop.gauges or loop.readable or (vote_fails and returns):
            return loop
        elif not returns and (vote_fails or "agg_class" in self._program.names):
            self._note_failure("adaboost", trainer, _no_rounds("It returned None, not its α and stumps."))
        else:
            title = "It runs, but neither α nor predictions were found in what it returns."
            self.failures.problems.setdefault("adaboost", Finding("unchecked", trainer.name, title))
        return None

    def _learner(self, loop: Loop | None) -> WeakLearner | None:
        found: list[WeakLearner] = []
        for routine in self._candidates("train"):
            for trainer in (
                self._trainers(routine, "train") if not (loop and routine is loop.trainer.routine) else ()
            ):
                if learner := self._tried_learner(trainer, loop):
                    if learner.reader.perfect:
                        return learner
                    found.append(learner)
            if found and self._is_named(routine, "train"):
                break
        best = self._likeliest("train", found)
        return None if best and loop and loop.right and _is_misread(best, loop) else best

    def _tried_learner(self, trainer: Trainer, loop: Loop | None) -> WeakLearner | None:
        try:
            examples = stump_examples(self._caller, trainer)
        except CallFailed as error:
            self._note_failure("train", trainer, error)
            return None
        passed = {trainer.name, "agg_class"}
        if loop and loop.trainer.routine.method:
            passed.add(f"{loop.trainer.name.rpartition('.')[0]}.predict")
        search = ReaderSearch(
            self._caller, "classify", examples, trainer.style, self._names.get("classify", ""), passed
        )
        reader, problem = search.theirs(), search.problem
        fails = problem and problem.kind == "failed"
        decided = reader and (reader.perfect or re.search("classify|predict", own_name(reader.name)))
        if not decided and not (fails and problem and problem.part == "classify"):
            reader = search.by_fields() or reader or search.in_result()
        claims = (
            trainer.sure and self._claims(trainer.routine, "train") and not self._is_another(trainer.routine)
        )
        if reader and (claims or reader.exact > 0.5):
            return WeakLearner(trainer, reader)
        if claims:
            title = "It runs, but no way was found to apply the stump that it returns."
            self.failures.ran(
                trainer, problem if problem and fails else Finding("unchecked", trainer.name, title)
            )
        return None

    def _likeliest(self, role: str, found: list[Found]) -> Found | None:
        """Wrong code runs in more than one way. The first is taken, unless another does clearly better."""
        if self.failures.first(role):
            found = [each for each in found if each.starts_right or _is_plain(each.trainer)]
        return max(found, key=lambda each: each.merit + (each is found[0]), default=None)

    def _vote_without_loop(self, learner: WeakLearner | None) -> tuple[Reader | None, Finding | None]:
        """Given (alpha, all_pars) from the reference loop. Only the template's surely expects that."""
        vote, problem = None, None
        with suppress(CallFailed):
            if learner and learner.reader.callee:
                examples = own_votes([learner.ensemble(self._caller, case, ROUNDS) for case in probes()])
                style, passed = learner.trainer.style, {learner.reader.name}
                vote, problem = find_vote(self._caller, examples, style, self._names, passed)
        name = vote.name if vote else problem.part if problem else "agg_class"
        if name.lower() == "agg_class" or (vote and vote.perfect and {(0, 0), (0, 1)} <= set(vote.given)):
            return vote, problem
        return None, Finding("skipped", name, "There is no model of yours to give it.")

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
            frames = [each for each in styles if each.is_frame and "table" in trainer.kinds]
            if "label_column" in trainer.kinds:
                styles = frames
            elif not trainer.sure:
                styles = [*styles[:4], *frames]
            yield from (replace(trainer, style=style) for style in styles)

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
            self.failures.raised(role, trainer, error)


def _is_misread(learner: WeakLearner, loop: Loop) -> bool:
    """Beside a right loop, a stump that seems wrong was called in the wrong way, or leaves its sign to α.

    Only the template's functions are held to what the template says.
    """
    as_template = (learner.trainer.name, learner.reader.name) == ("train", "classify")
    return not as_template or bool(loop.vote and loop.vote.name == "classify")


def _is_plain(trainer: Trainer) -> bool:
    """Code that asks for the labels' column can take nothing plainer than a data frame."""
    return trainer.style.words == PLAIN.words or "label_column" in trainer.kinds


def _is_boosting(routine: Routine) -> bool:
    return suits(routine.name, "adaboost") > 0 and not re.search(
        "stump|weak|best|split|thresh", routine.name.lower()
    )


def _no_rounds(message: str) -> CallFailed:
    return CallFailed(
        message, certain=True, cause="each round must store its stump and its α, and they must be returned."
    )
