"""Find, by trying, how a stump or a model gives labels: by a function, a method, or its fields."""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from inspect import Parameter
from itertools import islice, permutations, product
from typing import Any

import numpy as np

from core.base.numeric import Floats
from core.check.findings import Finding
from core.check.parameters import PLAIN, TEMPLATE_NAMES, Style, meaning, own_name, suits
from core.check.parts import Route, at, fields, is_theirs, numbers, walk
from core.check.program import Caller, CallFailed, Program
from core.check.readers import FIELDS, LAST, RESULT, NoLabels, Reader
from core.check.stump_fields import FIELD_READINGS
from core.check.trace import differing
from core.check.trainers import Fitted, Routine, methods_of, parameters_of, settings_of

_MOST_FILLS = 360
# The script turns its labels 0 and 1 into −1 and +1, so its vote may turn them back.
_RECODES = r"[=<]= *0\b.*-1|== *1, *1, *-1|2 *\* *[\w.]+ *- *1|\* *2 *- *1|0 *[:,] *-1"
_OF_STUMP = r"^classify$|stump(?!s)|weak|base|single"
_MEASURES = r"proba|margin|err|accura|loss"
_TRAINS = r"^_*(fit|train|update|init|set|reset|build|find|best|add)"
_MODEL_PARTS = r"alpha|model|ensemble|pars|stumps|clfs|classifiers|learners|hypotheses|rounds"
_CLOSURES = {"classify": "the stump itself", "agg_class": "the returned function"}

Failed = list[tuple[Reader, CallFailed]]


@dataclass(frozen=True)
class Example:
    """What a reader must give for the case's mixed rows; NaN where either label will do."""

    fitted: Fitted
    expected: Floats


class ReaderSearch:
    """For the role `classify` or `agg_class`. `chosen` is the only name to try, and `passed` are never tried.

    `of_record`: the first part is one round of the model that is the second, so a reader must use the first.
    """

    def __init__(
        self,
        caller: Caller,
        role: str,
        examples: Sequence[Example],
        style: Style,
        chosen: str,
        passed: set[str],
        of_record: bool = False,
    ) -> None:
        self._caller, self._role, self._examples, self._style = caller, role, examples, style
        self._chosen, self._passed, self._of_record = chosen, passed, of_record
        self.problem: Finding | None = None  # of a function that seems to have this role

    def theirs(self) -> Reader | None:
        """The best of their own functions and methods, right or not."""
        found: list[Reader] = []
        for callee in sorted(
            self._callees(), key=lambda each: (-self._rank(each.name), each.name != self._role)
        ):
            failed: Failed = []
            with self._caller.watching(callee.name):
                best = self._best(self._ways(callee), failed)
            decides = self._rank(callee.name) >= 3
            if best and (best.perfect or decides):
                return best
            found += [best] if best else []
            of_stump = (
                self._role == "agg_class" and re.search(_OF_STUMP, own_name(callee.name)) and not self._chosen
            )
            if not best and failed and self._rank(callee.name) > 0 and not (self.problem or of_stump):
                self.problem = self._explained(failed)
                if decides and not found:
                    return None
        return max(found, key=lambda each: each.merit, default=None)

    def _explained(self, failed: Failed) -> Finding:
        """It is wrong only if it has surely been given what it expects."""
        if ran := [each for each in failed if isinstance(each[1], NoLabels)]:
            reader, error = ran[0]
            claims = re.search("predict|classif", own_name(reader.name)) and "y" not in reader.given
            to_blame = reader.name.lower() == self._role or (claims and str(error).endswith("returned None."))
        else:
            reader, error = max(failed[:12], key=lambda each: self._progress(each[0]))
            pairs = zip(reader.parameters, reader.given, strict=True)
            filled = [each.name.lower() for each, given in pairs if isinstance(given, tuple)]
            named = all(re.search(_MODEL_PARTS, name) for name in filled)
            to_blame = error.certain or (
                named and (self._role == "agg_class" or self._rank(reader.name) >= 3)
            )
        if to_blame or error.foreign or error.unwritten:
            return replace(error.finding(reader.name), optional=error.unwritten)
        return Finding("unchecked", reader.name, f"No way was found to call it. It fails: {error}")

    def by_fields(self) -> Reader | None:
        """Only if it is right, since a reading that is not may be the wrong reading."""
        fills = {count: list(filter(self._may_be_fields, self._fills(count))) for count in (3, 4)}
        with self._caller.watching(FIELDS):
            for reading in FIELD_READINGS:
                parameters = parameters_of(reading)
                for fill in fills[len(parameters) - 1]:
                    reader = Reader(
                        FIELDS, _constant(reading), parameters, given=("X", *fill), exact=1, merit=8
                    )
                    if all(self._is_right(reader, each) for each in self._examples):
                        return reader
        return None

    def in_result(self) -> Reader | None:
        return self._best([Reader(RESULT, None)], [])

    def _rank(self, name: str) -> int:
        telling = own_name(name) == "predict" and (self._role == "agg_class" or "boost" not in name.lower())
        return 3 if name == self._chosen or (telling and "." in name) else suits(name, self._role)

    def _progress(self, reader: Reader) -> int:
        fitted = self._examples[0].fitted
        return self._caller.lines_run(lambda: reader.result(self._caller, fitted, fitted.case.mixed_rows))

    def _is_right(self, reader: Reader, example: Example) -> bool:
        with suppress(CallFailed):
            labels = reader.labels(self._caller, example.fitted, example.fitted.case.mixed_rows)
            return not differing(labels, example.expected).any()
        return False

    def _may_be_fields(self, fill: tuple[Route, ...]) -> bool:
        """The probes have three features, and values above 10."""
        found = [numbers(at(self._examples[0].fitted.parts, route)) for route in fill[:2]]
        feature, threshold = (each[0] if each is not None and each.size == 1 else np.nan for each in found)
        return feature in range(4) and threshold > 4

    def _callees(self) -> Iterator[Reader]:
        parts, found = self._examples[0].fitted.parts, []
        for route, value in self._pieces():
            if inspect.isfunction(value):
                found.append(Reader(_CLOSURES[self._role], _member(route, ""), parameters_of(value), route))
            methods = dict(methods_of(type(value))) if is_theirs(value) else {}
            if inspect.ismethod(getattr(value, "predict", None)):
                methods["predict"] = parameters_of(value.predict)
            # The parts of a model that predict are stumps.
            if self._role == "classify" or (len(route) < 3 and (len(route) == 1 or parts[1] is None)):
                name = type(value).__name__
                found += [
                    Reader(f"{name}.{key}", _member(route, key), each, route) for key, each in methods.items()
                ]
        for name, function in self._caller.program.names.items():
            if not isinstance(function, type):
                found.append(Reader(name, _constant(function), parameters_of(function)))
        for each in found:
            name = own_name(each.name)
            trains = re.search(_TRAINS, name) and not re.search("predict|classify", name)
            other_job = trains or re.search(_MEASURES, name)
            free = self._rank(each.name) >= 0 and not other_job and each.name not in self._passed
            if each.name == self._chosen or (free and not self._chosen):
                yield each

    def _pieces(self) -> list[tuple[Route, Any]]:
        parts = self._examples[0].fitted.parts
        found = walk(parts[:2], 3, into_lists=self._role == "classify")
        # A stump of the ensemble is not looked for in the whole object.
        whole = self._role == "classify" and parts[0] is not None
        return [(route, value) for route, value in found if route and not (whole and route[0] and route[1:])]

    def _fills(self, count: int) -> Iterator[tuple[Route, ...]]:
        pieces = self._pieces()
        if count < 2:
            yield from [(route,) for route, value in pieces if not np.isscalar(value)] if count else [()]
            return
        for route, value in pieces:
            if self._role == "classify" or any(each[:-1] == route for each, _ in pieces):
                orders = islice(permutations(list(fields(value))[:8], count), _MOST_FILLS)
                yield from (tuple((*route, key) for key in order) for order in orders)

    def _ways(self, callee: Reader) -> Iterator[Reader]:
        program, parameters = self._caller.program, callee.parameters
        kinds = [meaning(each.name) for each in parameters]
        required = [i for i, each in enumerate(parameters) if each.default is Parameter.empty]
        known = {"y": "y", "test_y": "y"} | ({"rounds": "rounds"} if self._role == "agg_class" else {})
        settings = _settings(program, callee, self._examples[0].fitted) if self._role == "agg_class" else []
        styles = dict.fromkeys([self._style, replace(PLAIN, binary=self._style.binary)])
        places = [i for i, kind in enumerate(kinds) if kind in ("X", "test_X")] or required

        def counts(i: int) -> bool:
            return kinds[i] == "rounds" and type(parameters[i].default) is int

        # A parameter such as k may be a field after all.
        fixed = [
            {i: known[kind] for i, kind in enumerate(kinds) if kind in known and (i in required or counts(i))}
        ]
        fixed += [{}] * bool(fixed[0])
        for said, setting, style, by_row, place in product(
            fixed, [*settings, ""], styles, (False, True), places
        ):
            given: dict[int, str | Route] = dict(said)
            given[place] = "X"
            free = [i for i in required if i not in given]
            for fill in self._fills(len(free)):
                filled = tuple(map((given | dict(zip(free, fill, strict=True))).get, range(len(parameters))))
                if not self._of_record or any(route[:1] == (0,) for route in (callee.owner, *fill)):
                    yield replace(callee, given=filled, style=style, by_row=by_row, setting=setting)

    def _best(self, ways: Iterable[Reader], failed: Failed) -> Reader | None:
        best, first = None, self._examples[0].fitted
        for way in ways:
            if way.by_row and best and not best.by_row and not self._caller.program.places:
                continue  # it takes a matrix, and a call into Octave for each row is slow
            try:
                result = way.result(self._caller, first, first.case.mixed_rows)
                picks = [route for route, _ in walk(result, 1, into_lists=False)] + [(LAST,)]
                readers = [replace(way, pick=pick) for pick in picks]
                readers = [
                    each for each in readers if each.picked(result, first, first.case.mixed_rows) is not None
                ]
                if not readers:
                    raise NoLabels(way.name, len(first.case.mixed_rows), result)
            except CallFailed as error:
                failed.append((way, error))
                continue
            for reader in filter(None, map(self._scored, readers)):
                if reader.perfect:
                    return reader
                best = reader if best is None or reader.merit > best.merit else best
        return best

    def _scored(self, reader: Reader) -> Reader | None:
        program, answers = self._caller.program, []
        for each in self._examples:
            with suppress(CallFailed):
                answers.append((reader.labels(self._caller, each.fitted, each.fitted.case.mixed_rows), each))
        if not answers:
            return None
        values = set(np.concatenate([labels for labels, _ in answers]).tolist())
        binary, signs = values == {0, 1} or (reader.style.binary and values <= {0, 1}), values <= {-1, 0, 1}
        as_signs = [2 * labels - 1 if binary else np.sign(labels) for labels, _ in answers]
        pairs = zip(as_signs, answers, strict=True)
        wrong = np.array([differing(labels, each.expected).mean() for labels, (_, each) in pairs])
        exact = float((wrong == 0).sum() / len(self._examples))
        # Reversed labels are as telling as right ones, and code gives labels of the kind that it takes.
        alike = [
            np.nan_to_num(labels * each.expected[-len(labels) :]).mean()
            for labels, (_, each) in zip(as_signs, answers, strict=True)
        ]
        merit = 4 * exact + signs + abs(float(np.mean(alike))) + 2 * (binary == reader.style.binary)
        merit -= 3 * (len(values) == 1)
        if binary or not signs:
            strict = reader.name.lower() in TEMPLATE_NAMES and not reader.style.binary
            strict |= self._role == "agg_class" and not (reader.style.binary or program.mentions(_RECODES))
            allowed = not strict if binary else _may_give_scores(program, reader.name)
            reader, exact = replace(reader, as_signs=allowed), exact * allowed
        echoes = all(
            ((labels[-len(each.fitted.case.y) :] > 0) == (each.fitted.case.y > 0)).all()
            for labels, each in answers
        )
        doubtful = reader.pick == (LAST,) or (
            not signs and (not reader.callee or self._rank(reader.name) < 1)
        )
        if exact < 1 and (doubtful or (echoes and not reader.callee)):
            return None
        return replace(reader, exact=exact, merit=merit)


def _may_give_scores(program: Program, name: str) -> bool:
    """If it does not claim to give labels, or a sign is taken somewhere."""
    if name.lower() in TEMPLATE_NAMES:
        return False
    claims = re.search("predict|classif", own_name(name)) and not re.search(
        "score|raw|value|real", name.lower()
    )
    return not claims or program.mentions(rf"sign\(|{re.escape(name.rpartition('.')[2])}\(.*\) *[<>]")


def _settings(program: Program, callee: Reader, fitted: Fitted) -> list[str]:
    assert callee.callee
    function = callee.callee(fitted.parts)
    found = settings_of(program, Routine(callee.name, getattr(function, "__func__", function), ()))
    return [name for name in found if any(name in each for each in program.namespaces) or meaning(name)]


def _constant(function: Callable[..., Any]) -> Callable[[Any], Callable[..., Any]]:
    return lambda _: function


def _member(route: Route, method: str) -> Callable[[Any], Any]:
    return lambda parts: getattr(at(parts, route), method) if method else at(parts, route)
