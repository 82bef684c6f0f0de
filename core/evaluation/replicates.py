"""The one runner, for rules and rivals alike: it streams a sample's rounds, or replicates' curves."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from core.evaluation.isolated import isolated_batches, recording
from core.evaluation.protocols import Plan
from core.evaluation.scoring import needs_scoring, scored
from core.fast.loader import LOADER
from core.learners.tree_search import threads_for
from core.model.round import Round
from core.model.sample import Problem, Sample
from core.process import child
from core.process.threads import on_threads
from core.rules.base import Method
from core.rules.measure import measure
from core.rules.stream import Block, Measured

BATCH_SECONDS = 0.02
# A child takes a second to start, so a shorter fit that cannot be cancelled is waited for.
_PATIENCE_SECONDS = 0.2
# A shorter round is mostly Python, and threads would only wait for each other.
_THREAD_SECONDS = 6e-4


def sample_batches(
    sample: Sample, method: Method, test: Problem | None = None, stride: int | None = None
) -> Iterator[list[Measured]]:
    """One sample's rounds, of which every `stride`-th has its sums."""
    sample = method.weighted(sample)
    if needs_child(sample.problem, method):
        stream = isolated_batches if method.isolated else child.in_child
        yield from stream(sample_batches, sample, method, test, stride)
    elif needs_scoring(method):
        steps = scored(chain.from_iterable(_boosted(sample, method, test, 1)), sample, method, test)
        yield from _in_batches(steps, method, stride)
    else:
        yield from _boosted(sample, method, test, stride)


def _boosted(
    sample: Sample, method: Method, test: Problem | None, stride: int | None
) -> Iterator[list[Measured]]:
    """The plain path runs until the compiled code is there, which then catches up and takes over."""
    twin = method.rule.twin(method)
    twin = twin if twin and twin.suits(sample) else None
    if twin:
        LOADER.prepare(sample.problem.X.size, method.rounds)
    plain, done = _in_batches(measure(sample, method, test), method, stride), 0
    while not (twin and LOADER.kernels):
        if not (batch := next(plain, None)):
            return
        yield batch
        done += len(batch)
    del plain
    for batch in twin.batches(LOADER.kernels, sample, test, stride):
        if len(batch) > done:
            yield batch[done:]
        done = max(0, done - len(batch))


def rounds_of(sample: Sample, method: Method) -> list[Round]:
    twin, weighted = method.rule.twin(method), method.weighted(sample)
    if twin is None:
        return list(method.boost(weighted))
    if LOADER.kernels and twin.suits(weighted):
        return twin.rounds(LOADER.kernels, weighted)
    return [step.round for batch in sample_batches(sample, method) for step in batch]


def replicate_blocks(problem: Problem, plan: Plan, method: Method) -> Iterator[Block]:
    if needs_child(problem, method):
        method = recording(method, [problem.X], keeps_pars=False) if method.isolated else method
        yield from child.in_child(replicate_blocks, problem, plan, method)
        return

    def blocks(replicate: int, *_: object) -> Iterator[Block]:
        done = 0
        for batch in sample_batches(plan.sample(problem, replicate), method):
            yield Block.of(replicate, done, batch)
            done += len(batch)

    twin, cells = method.rule.twin(method), problem.X.size
    if twin:
        LOADER.prepare(cells, plan.size * method.rounds)
    # A twin's own loop over replicates knows whole counts and the plain errors.
    side_by_side = not (needs_scoring(method) or method.balance or problem.weights is not None)
    for replicate in range(plan.size):
        rest = range(replicate, plan.size)
        if twin and LOADER.kernels and side_by_side:
            yield from twin.blocks(LOADER.kernels, problem, rest, plan.counts)
            return
        if (
            LOADER.kernels
            and method.kind.compiled
            and method.kind.seconds(problem, method.options) > _THREAD_SECONDS
        ):
            yield from on_threads(blocks, rest, threads_for(LOADER.kernels, problem, len(rest)))
            return
        yield from blocks(replicate)


def needs_child(problem: Problem, method: Method) -> bool:
    if child.serving:
        return False
    kind = method.kind
    return method.isolated or (kind.blocks and kind.seconds(problem, method.options) > _PATIENCE_SECONDS)


def _in_batches(steps: Iterable[Measured], method: Method, stride: int | None) -> Iterator[list[Measured]]:
    """Group rounds by time, which keeps both the stream lively and its overhead small."""
    # A user's code may hang or crash in its next round.
    seconds = 0 if method.isolated else BATCH_SECONDS
    batch, due = [], time.monotonic() + seconds
    for t, step in enumerate(steps, 1):
        batch.append(step if stride and t % stride == 0 else replace(step, sums=None))
        if time.monotonic() >= due:
            yield batch
            batch, due = [], time.monotonic() + seconds
    if batch:
        yield batch
