"""The entry point. Each command is a module with `add_arguments` and `execute`."""

import argparse
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import NoReturn

from boostgui.cli.console import say, show, use_utf8
from core.base.errors import InputError

# Imported when called, so that `run` never loads Qt and the window loads nothing else.
COMMANDS = {
    "run": ("boostgui.cli.run", "boost a data set; needs no display"),
    "predict": ("boostgui.cli.predict", "use a saved model on new rows"),
    "report": ("boostgui.cli.report", "make figures, tables and a PDF to hand in"),
    "slides": ("boostgui.cli.slides", "write a lecture as a PDF to hand out; needs no display"),
    "check": ("boostgui.cli.check", "test your own AdaBoost code"),
    "grade": ("boostgui.cli.grade", "test the AdaBoost code of a whole class"),
    "exercise": ("boostgui.cli.exercise", "set problems to work by hand, with solutions"),
    "list": ("boostgui.cli.listing", "show what is built in"),
}
BAD_INPUT, INTERRUPTED = 2, 130


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help.")

    def print_help(self, file: object = None) -> None:
        show(self.format_help().rstrip())


def main(arguments: Sequence[str] | None = None) -> int:
    use_utf8()
    status = BAD_INPUT
    try:
        return _dispatch(list(sys.argv[1:] if arguments is None else arguments))
    except InputError as error:
        message = str(error)
    except OSError as error:
        if not error.filename:
            raise
        # Even asking whether a file exists fails for a name that is too long, or in a guarded folder.
        message = f"Cannot use {error.filename}: {error.strerror}."
    except MemoryError:
        message = "There is not enough memory for this job. Use less data."
    except KeyboardInterrupt:
        message, status = "Stopped.", INTERRUPTED
    say([f"boostgui: {message}"])
    return status


@contextmanager
def _tidy_when_ended() -> Iterator[None]:
    """Closing the terminal, or `kill`, then leaves as little behind as Ctrl-C."""
    # Only the main thread may set a handler.
    names = ("SIGTERM", "SIGHUP") if threading.current_thread() is threading.main_thread() else ()
    endings = [getattr(signal, name) for name in names if hasattr(signal, name)]
    usual = [each for each in endings if signal.getsignal(each) == signal.SIG_DFL]  # not under nohup
    for each in usual:
        signal.signal(each, signal.default_int_handler)
    try:
        yield
    finally:
        for each in usual:
            signal.signal(each, signal.SIG_DFL)


def _dispatch(arguments: list[str]) -> int:
    if arguments and arguments[0] in COMMANDS:
        name = arguments.pop(0)
        module, description = COMMANDS[name]
        parser = Parser(prog=f"boostgui {name}", description=description, allow_abbrev=False)
        with _tidy_when_ended():
            return _execute(module, parser, arguments)
    parser = Parser(
        prog="boostgui",
        description="See, teach and study boosting. Without a command, open the window.",
        epilog="commands:\n" + "\n".join(f"  {name:9}{about}" for name, (_, about) in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    return _execute("boostgui.cli.window", parser, arguments)


def _execute(module: str, parser: Parser, arguments: list[str]) -> int:
    command = import_module(module)
    command.add_arguments(parser)
    status: int = command.execute(parser.parse_args(arguments))
    return status
