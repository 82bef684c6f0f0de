"""Progress and cancel, in their one form: long work calls `report` often, and whoever watches may raise."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

# Gets what is being done and the share done. Either is None where the work has nothing new to say.
Watcher = Callable[[str | None, float | None], None]

# How often work that only waits gives its watcher a chance to cancel.
POLL_SECONDS = 0.02

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class Cancelled(BaseException):
    """Not an Exception, so that a reader's own error handling cannot swallow it."""


def report(doing: str | None = None, share: float | None = None) -> None:
    """Without arguments it is only a chance to cancel."""
    if watcher := _watcher.get():
        watcher(doing, share)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    """For the work that this thread does in the block. Do not yield from inside it."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def also_watched_by(watcher: Watcher) -> AbstractContextManager[None]:
    """As `watched_by`, but whoever watches already goes on watching."""
    outer = _watcher.get()

    def both(doing: str | None, share: float | None) -> None:
        if outer:
            outer(doing, share)
        watcher(doing, share)

    return watched_by(both)
