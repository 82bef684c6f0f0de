"""A child process with all that it starts: finding them, weighing them and ending them."""

import ctypes
import os
import signal
import sys
from contextlib import suppress

import psutil

_SET_CHILD_SUBREAPER = 36


class Offspring:
    """`mark` is a variable of the child's environment. What detaches itself still inherits that."""

    def __init__(self, pid: int, mark: str) -> None:
        self._pid, self._mark = pid, mark
        self._child: psutil.Process | None = None
        self._born = 0.0
        with suppress(psutil.Error):
            self._child = psutil.Process(pid)
            self._born = self._child.create_time()

    def memory(self) -> int:
        """In bytes. Pages that a fork shares with its parent count once, where the system can tell."""
        members = [self._child, *self._descendants()] if self._child else []
        total = 0
        for process in members:
            with suppress(psutil.Error):
                shared = len(members) > 2 and sys.platform == "linux"
                total += (
                    getattr(process.memory_full_info(), "pss", 0) if shared else process.memory_info().rss
                )
        return total

    def end(self) -> None:
        """All are halted before any is killed, or they could replace each other as they end."""
        own = self._pid == os.getpid()
        halted: set[psutil.Process] = set()
        found = {self._child} if self._child and not own else set()
        while found := (found | {*self._descendants(), *self._marked()}) - halted:
            for process in found:
                with suppress(psutil.Error):
                    process.suspend()
            halted |= found
        for process in halted:
            with suppress(psutil.Error):
                process.kill()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._pid, signal.SIGKILL)

    def _descendants(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            return self._child.children(recursive=True) if self._child else []
        return []

    def _marked(self) -> list[psutil.Process]:
        marked = []
        for pid in set(psutil.pids()) - {self._pid, os.getpid()}:
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                if process.create_time() >= self._born and self._mark in process.environ():
                    marked.append(process)
        return marked


def adopt_orphans() -> None:
    """On Linux, what loses its parent then stays among this process's descendants."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
