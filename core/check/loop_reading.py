"""Run a possible boosting loop on the probes, and see what can be read of its model."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from core.check.cases import Case
from core.check.findings import Finding
from core.check.gauges import ALPHA, Gauge, gauges_of
from core.check.parameters import Style, own_name, suits
from core.check.parts import RoundList, numbers, round_lists
from core.check.program import Caller, CallFailed
from core.check.reader_search import Example, ReaderSearch
from core.check.readers import Reader
from core.check.student import Ensemble, Loop, stumps_in
from core.check.trace import clear_signs, traced, weights_before
from core.check.trainers import Fitted, Trainer
from core.check.trials import ROUNDS, probes

NONE = "none"  # as the name of a role: do not look for it
_LARGEST_ALPHA = 9  # the probes' values, and so their thresholds, are larger


def probed(caller: Caller, trainer: Trainer) -> list[Fitted]:
    """The longest runs come first. Raises if none of them succeeds."""
    fits, failures = [], []
    for case in probes():
        try:
            fits.append(trainer.fit(caller, case, ROUNDS))
        except CallFailed as error:
            failures.append(error)
    if not fits:
        raise failures[0]
    for case, rounds in zip(probes(), (1, 1, 2), strict=True) if trainer.takes_rounds else ():
        with suppress(CallFailed):
            fits.append(trainer.fit(caller, case, rounds))
    return fits


def stump_examples(caller: Caller, trainer: Trainer) -> list[Example]:
    """With the weights that a right loop has on the probes. Raises if none succeeds."""
    examples, failures = [], []
    for case in probes():
        trace = traced(case, ROUNDS)
        try:
            for t in (0, 1, 3, 5):
                fitted = trainer.fit(caller, Case(case.problem, weights_before(trace, t)))
                examples.append(Example(fitted, trace.stumps[t]))
        except CallFailed as error:
            failures.append(error)
    if not examples:
        raise failures[0]
    return examples


def read_loop(
    caller: Caller, trainer: Trainer, fits: Sequence[Fitted], chosen: Mapping[str, str], only_if_right: bool
) -> Loop:
    """`only_if_right` spares the search for readers where the numbers are wrong."""
    rows = len(fits[0].case.y)
    lists = round_lists(fits[-1].parts, fits[0].parts, (rows, rows - 1, len(fits[0].case.mixed_rows)))
    counts = [[len(stumps_in(each, series)) for each in fits] for series in lists]
    gauges = gauges_of(fits, lists, trainer.takes_rounds)
    if only_if_right and not any(each.perfect for each in gauges):
        return Loop(trainer)
    lengths = tuple(map(max, counts))
    alpha = _alpha_among(gauges, fits[0])
    series, stump = _stumps(caller, trainer, fits, lists, alpha, chosen.get("classify", ""))
    passed = {trainer.name, *([stump.name] if stump and stump.exact else [])}
    if stump and series and stump.exact:  # there may be two ways to apply a stump, and neither is the vote
        passed |= _other_readers(caller, trainer, stumps_in(fits[0], series)[0], passed)
    examples = [Example(each, traced(each.case, each.rounds).votes()[-1]) for each in fits]
    vote, problem = None, None
    if trainer.takes_rounds:
        vote, problem = find_vote(caller, examples, trainer.style, chosen, passed, in_result=True)
    votes_right = bool(vote and vote.perfect)
    perfect = tuple(each for each in gauges if each.perfect)
    loop = Loop(trainer, vote, perfect, right=votes_right or bool(perfect), vote_problem=problem)
    loop = replace(loop, lengths=lengths, moves=any(each[0] != each[-1] for each in counts))
    if not loop.right:
        # Signs and feature numbers may pass for a count of mistakes; α is not matched by chance.
        likely = [alpha] if alpha and (alpha.is_named_alpha or alpha.starts_right) else []
        loop = replace(loop, gauges=tuple([*likely, *(each for each in gauges if each.starts_right)][:1]))
    else:
        loop = replace(loop, doubtful=_doubtful(gauges, trainer))
    if not trainer.takes_rounds:
        loop = replace(loop, fixed_rounds=max(lengths, default=0))
    # What seems wrong in a model that is right by other signs has been misread.
    if alpha and (
        _is_nearly_right(alpha, fits[0]) or not (votes_right or (loop.right and not alpha.is_named_alpha))
    ):
        loop = replace(loop, alpha=alpha)
        if stump and (
            stump.perfect or not loop.right or (not votes_right and own_name(stump.name) == "classify")
        ):
            loop = replace(loop, series=series, stump=stump)
    if loop.stump and not votes_right:
        with suppress(CallFailed):
            examples = own_votes([loop.ensemble(caller, each) for each in fits])
            if examples:
                own, problem = find_vote(caller, examples, trainer.style, chosen, passed, in_result=True)
                loop = replace(loop, vote=own, vote_problem=problem)
    return loop


def _doubtful(gauges: Sequence[Gauge], trainer: Trainer) -> tuple[Gauge, ...]:
    """Where the right error of the same examples is there too, other numbers are something else."""
    errors = [each for each in gauges if each.of_votes and ("test_y" in trainer.kinds or not each.on_test)]
    settled = {each.on_test for each in errors if each.perfect}
    return tuple(each for each in errors if each.starts_right and each.on_test not in settled)


def own_votes(ensembles: Sequence[Ensemble]) -> list[Example]:
    """What their own α and stumps should vote, be these right or wrong."""
    examples = []
    for each in ensembles:
        rows, alpha = each.fitted.case.mixed_rows, each.alpha[: each.rounds]
        if len(alpha) and np.isfinite(alpha).all():
            stumps = np.array([each.stump_labels(t, rows) for t in range(len(alpha))])
            examples.append(Example(each.fitted, clear_signs(alpha @ stumps)))
    return examples


def find_vote(
    caller: Caller,
    examples: Sequence[Example],
    style: Style,
    chosen: Mapping[str, str],
    passed: set[str],
    *,
    in_result: bool = False,
) -> tuple[Reader | None, Finding | None]:
    """The vote, or else why a function that looks like one cannot be called."""
    if (name := chosen.get("agg_class", "")) == NONE:
        return None, None
    search = ReaderSearch(caller, "agg_class", examples, style, name, passed)
    vote = search.theirs()
    if in_result and not name and not (vote and vote.perfect) and not search.problem:
        vote = vote or search.in_result()
    return (vote, None) if vote else (None, search.problem)


def _other_readers(caller: Caller, trainer: Trainer, first: Fitted, known: set[str]) -> set[str]:
    examples = [Example(first, traced(first.case, 1).stumps[0])]
    functions = {
        name for name in caller.program.names if name not in known and suits(name, "agg_class") in (1, 2)
    }
    readers = (
        ReaderSearch(caller, "classify", examples, trainer.style, name, set(), True).theirs()
        for name in sorted(functions)
    )
    return {each.name for each in readers if each and each.perfect}


def _is_nearly_right(alpha: Gauge, fitted: Fitted) -> bool:
    given, right = alpha.read(fitted)[:3], traced(fitted.case, ROUNDS).alpha[:3]
    near = len(given) == 3 and any(np.allclose(given, factor * right, rtol=0.03) for factor in (1, 2))
    return bool(alpha.perfect or near)


def _alpha_among(gauges: Sequence[Gauge], fitted: Fitted) -> Gauge | None:
    def may_be(gauge: Gauge) -> bool:
        values = gauge.read(fitted)
        whole = np.isfinite(values).all() and (values == values.round()).all()
        is_other = (gauge.name == "ε" or gauge.of_votes) and gauge.starts_right
        return not (is_other or whole or gauge.perfect or _LARGEST_ALPHA < abs(values[0]) < np.inf)

    series = [each for each in gauges if each.series]
    # The stump's own α may be a copy that the vote does not read.
    right = sorted(
        (each for each in series if each.name == ALPHA and each.perfect), key=lambda g: len(g.route)
    )
    named = [each for each in series if each.is_named_alpha]
    near = [each for each in series if not each.perfect and _is_nearly_right(each, fitted)]
    found = [*right, *named, *near, *filter(may_be, series)]
    return next((each if each.name == ALPHA else Gauge(each.series, each.route) for each in found), None)


def _stumps(
    caller: Caller,
    trainer: Trainer,
    fits: Sequence[Fitted],
    lists: Sequence[RoundList],
    alpha: Gauge | None,
    name: str,
) -> tuple[RoundList | None, Reader | None]:
    searches = []
    for series in lists if alpha else ():
        assert alpha
        examples = []
        for fitted in fits[: len(probes())]:
            signs = np.where(alpha.read(fitted) < 0, -1, 1)
            rounds = zip(stumps_in(fitted, series), signs, traced(fitted.case, ROUNDS).stumps, strict=False)
            examples += [Example(stump, sign * labels) for stump, sign, labels in rounds]
        record = numbers(examples[0].fitted.parts[0]) if examples else np.zeros(1)
        if record is None or 1 < record.size < len(fits[0].case.y):
            passed = {trainer.name, f"{type(fits[0].parts[1]).__name__}.predict"}
            chosen = "" if name == NONE else name
            searches.append(
                (series, ReaderSearch(caller, "classify", examples, trainer.style, chosen, passed, True))
            )
    found = []
    for series, search in searches:
        if reader := search.theirs():
            found.append((series, reader))
            if reader.perfect:
                return series, reader
    if not any(own_name(reader.name) == "classify" for _, reader in found):
        for series, search in searches:
            if reader := search.by_fields():
                return series, reader
    return max(found, key=lambda each: each[1].merit, default=(None, None))
