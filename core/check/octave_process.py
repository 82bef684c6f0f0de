"""One Octave process, and calls into it. Its side is `octave_side/boostgui_serve.m`."""

import os
import queue
import shutil
import subprocess
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from core.base.errors import InputError
from core.check.octave_values import MatlabValues, cell
from core.process import progress

_SERVER = Path(__file__).with_name("octave_side")
# Windows's installer leaves the PATH alone, and a Mac's Dock does not pass Homebrew's on.
_USUAL_PLACES = (
    ("C:/Program Files/GNU Octave", "*/mingw64/bin/octave-cli.exe"),
    ("~/AppData/Local/Programs/GNU Octave", "*/mingw64/bin/octave-cli.exe"),
    ("/opt/homebrew/bin", "octave-cli"),
    ("/usr/local/bin", "octave-cli"),
)
# The warning that is left on tells of automatic broadcasting.
_START = (
    'crash_dumps_octave_core (false); warning ("off", "all"); warning ("off", "backtrace");'
    'addpath (strsplit (getenv ("BOOSTGUI_PATH"), pathsep){:});'
    'addpath (getenv ("BOOSTGUI_DATA_PATH"), "-end");'
    'warning ("on", "Octave:language-extension"); missing_function_hook (""); boostgui_serve ();'
)


class OctaveCannot(InputError):
    """Octave is not there, or lacks what the code needs. That says nothing against the code."""


class OctaveRaised(Exception):
    def __init__(self, message: str, identifier: str = "", places: Sequence[tuple[str, float]] = ()) -> None:
        super().__init__(message)
        self.identifier = identifier
        self.places = [(Path(file).stem, int(line)) for file, line in places]  # the innermost first


def find_octave() -> str:
    usual = (
        path for place, name in _USUAL_PLACES for path in sorted(Path(place).expanduser().glob(name))[::-1]
    )
    if found := shutil.which("octave-cli") or shutil.which("octave") or next(usual, None):
        return str(found)
    raise OctaveCannot(
        "MATLAB code is run through GNU Octave, which is free but not installed here. On Windows: "
        "winget install GNU.Octave, or the installer from octave.org. On macOS: brew install octave. "
        "On Debian or Ubuntu: sudo apt install octave."
    )


class OctaveProcess:
    """It starts at the first call, and again after a call that was cut short."""

    def __init__(self, exchange: Path, path: Sequence[Path], data: Path) -> None:
        self._program, self._exchange = find_octave(), exchange
        self._path, self._data = [*path, _SERVER], data
        self._process: subprocess.Popen[bytes] | None = None
        self._replies: queue.SimpleQueue[int | None] = queue.SimpleQueue()
        self.values = MatlabValues()
        self.broadcasts, self.seconds = 0, 0.0  # so far; the seconds are the processor's, in the code

    def call(
        self, name: str, inputs: list[Any], count: int, callbacks: Mapping[str, Callable[..., Any]]
    ) -> list[Any]:
        """`inputs` are in MATLAB's form. A callback that returns a tuple gives several outputs."""
        try:
            reply = self._ask(kind="call", name=name, values=cell(inputs), count=float(count))
            while reply["kind"] == "call":
                answer = callbacks[reply["name"]](*reply["values"])
                answers = answer if isinstance(answer, tuple) else (answer,)
                reply = self._ask(kind="return", values=cell(list(map(self.values.to_matlab, answers))))
        except BaseException:
            self.close()
            raise
        if reply["kind"] == "error":
            places = list(zip(reply["files"], reply["lines"], strict=True))
            raise OctaveRaised(reply["message"], reply["id"], places)
        return list(reply["values"])

    @contextmanager
    def first_on_path(self, folder: Path) -> Iterator[None]:
        self._path.insert(0, folder)
        try:
            self._tell("addpath", folder)
            yield
        finally:
            self._path.remove(folder)
            self._tell("rmpath", folder)

    def _tell(self, command: str, folder: Path) -> None:
        if self._process:
            self.call(command, [str(folder)], 0, {})

    def close(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            process.wait()
            with suppress(OSError):
                assert process.stdin
                process.stdin.close()

    def _ask(self, **request: Any) -> Any:
        from scipy.io import loadmat, savemat  # slow, and not needed for Python code

        savemat(self._exchange / "request.mat", request, long_field_names=True)
        process = self._process or self._start()
        assert process.stdin
        with suppress(OSError):  # that it has gone is seen below
            process.stdin.write(b".")
            process.stdin.flush()
        while True:
            with suppress(queue.Empty):
                broadcasts = self._replies.get(timeout=progress.POLL_SECONDS)
                break
            progress.report()
        if broadcasts is None:
            raise OctaveCannot(f"Octave ended abruptly (status {process.wait()}).")
        self.broadcasts += broadcasts
        reply = self.values.from_matlab(loadmat(self._exchange / "reply.mat", mat_dtype=True)["reply"])
        self.seconds += reply["seconds"]
        return reply

    def _start(self) -> "subprocess.Popen[bytes]":
        self._process = process = subprocess.Popen(
            [self._program, "--norc", "--quiet", "--no-history", "--no-window-system", "--eval", _START],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            cwd=self._exchange,
            env=os.environ
            | {
                "BOOSTGUI_EXCHANGE": str(self._exchange),
                "BOOSTGUI_PATH": os.pathsep.join(map(str, self._path)),
                "BOOSTGUI_DATA_PATH": str(self._data),
            },
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._replies = queue.SimpleQueue()
        threading.Thread(target=_listen, args=(process.stderr, self._replies), daemon=True).start()
        return process


def _listen(stream: IO[bytes], replies: "queue.SimpleQueue[int | None]") -> None:
    """For each reply, how many broadcasts led up to it."""
    broadcasts = 0
    with stream:
        while line := stream.readline(4096):
            broadcasts += b"automatic broadcasting" in line
            if line.startswith(b"boostgui: reply"):
                replies.put(broadcasts)
                broadcasts = 0
    replies.put(None)
