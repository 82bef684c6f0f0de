import itertools
import threading

import numpy as np
import pytest

from core.evaluation import replicates
from core.evaluation.history import History
from core.evaluation.protocols import Plan, given
from core.evaluation.replicates import replicate_blocks, sample_batches
from core.fast import runs
from core.fast.arrays import batch_bytes, empty_batch, empty_layout
from core.fast.layout import laid_out
from core.model.sample import Problem, Sample
from core.model.target import TWO_CLASSES
from core.process import progress
from core.process.threads import on_threads
from core.rules.choice import scripted_method
from core.rules.measure import measure


@pytest.fixture
def problem():
    random = np.random.default_rng(0)
    return Problem(random.normal(size=(100, 3)), random.choice([-1, 1], 100))


def draws(size):
    return given(np.random.default_rng(1).poisson(1, (size, 100)))


def stumps(rounds):
    return scripted_method(TWO_CLASSES, rounds=rounds)


def workers():
    return [thread for thread in threading.enumerate() if thread.name == "fast-worker"]


def test_rounds_arrive_in_order_and_in_pieces(loader, kernels, problem):
    loader.kernels, done = kernels._replace(threads=3), np.zeros(40, int)
    for block in replicate_blocks(problem, draws(40), stumps(2500)):
        assert (done[block.replicates] == block.rounds.start).all() and len(block.rounds) < 2500
        done[block.replicates] = block.rounds.stop
    assert (done == 2500).all() and not workers()


def test_closing_the_stream_ends_the_threads(loader, kernels, problem):
    loader.kernels, asked = kernels._replace(threads=3), []
    plan = Plan(10_000, lambda each: asked.append(each) or np.ones(100, int), "", "")
    blocks = replicate_blocks(problem, plan, stumps(1_000_000))
    next(block for block in blocks if block.rounds)
    assert len(workers()) == 3
    blocks.close()
    assert not workers() and len(asked) <= 3 * 16


def test_the_compiled_code_polls_for_a_stop(kernels, problem):
    list(runs.boosted(kernels, problem, 1, 1.0, range(1), draws(1).counts))
    layout = laid_out(kernels, problem)
    batch = empty_batch(layout, 2)
    batch.counts[:, :100] = 1
    for lane in range(2):
        kernels.begin(layout, batch, lane)
    records = np.empty((2, 9), batch.latest.dtype)
    assert [kernels.advance(layout, batch, 1.0, records, np.array([stop])) for stop in (False, True)] == [
        9,
        0,
    ]


def test_the_watcher_is_asked_while_the_threads_are_busy():
    released = threading.Event()
    polls = itertools.count(1)
    with progress.watched_by(lambda *_: next(polls) == 3 and released.set()):
        assert list(on_threads(lambda job, _: [released.wait(30) and job], ["item"], 1)) == ["item"]


def test_an_error_on_a_thread_reaches_the_reader(loader, kernels, problem):
    def counts(replicate):
        if replicate == 20:
            raise MemoryError
        return np.ones(100, int)

    loader.kernels = kernels._replace(threads=2)
    with pytest.raises(MemoryError):
        list(replicate_blocks(problem, Plan(32, counts, "", ""), stumps(1_000_000)))
    assert not workers()


def test_one_fit_changes_path_midway(loader, kernels, problem, monkeypatch):
    monkeypatch.setattr(replicates, "BATCH_SECONDS", 0)
    sample, sizes, rounds = Sample.whole(problem), [], []
    for batch in sample_batches(sample, stumps(30), stride=4):
        sizes.append(len(batch))
        rounds += [step.round for step in batch]
        loader.kernels = kernels if len(rounds) >= 6 else None
    assert sizes[:6] == [1] * 6 and max(sizes) > 1
    assert rounds == [step.round for step in measure(sample, stumps(30))]


def test_replicates_change_path_midway(loader, kernels, problem):
    method, widths = stumps(10), set()
    plain, mixed = (History.of(method, 9) for _ in range(2))
    for block in replicate_blocks(problem, draws(9), method):
        plain.add(block)
    for block in replicate_blocks(problem, draws(9), method):
        mixed.add(block)
        widths.add(len(block.replicates))
        loader.kernels = kernels._replace(threads=1) if mixed.finished >= 2 else None
    assert {1, 7} <= widths
    for curve in plain.curves:
        np.testing.assert_array_equal(mixed.stored(curve), plain.stored(curve))


@pytest.mark.parametrize("cores", [1, 2, 64])
@pytest.mark.parametrize("size", [1, 5, 200])
def test_threads_share_the_replicates_within_the_memory(monkeypatch, cores, size):
    monkeypatch.setattr(runs, "_BATCH_BYTES", 0)
    layout = empty_layout(np.zeros((10_000, 20)), np.ones(10_000))
    groups, threads = runs._share_out(range(3, 3 + size), layout, cores)
    assert [each for group in groups for each in group] == list(range(3, 3 + size))
    assert all(groups) and 1 <= threads <= cores
    lanes = max(map(len, groups))
    assert threads * batch_bytes(layout, lanes) <= 1.5 * layout.X.nbytes
    assert sum(array.nbytes for array in empty_batch(layout, lanes)) < 1.05 * batch_bytes(layout, lanes)
