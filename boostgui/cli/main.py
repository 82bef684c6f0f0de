"""The entry point. Each command is a module with `add_arguments` and `execute`."""

import argparse
import sys
from collections.abc import Sequence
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


def _dispatch(arguments: list[str]) -> int:
    if arguments and arguments[0] in COMMANDS:
        name = arguments.pop(0)
        module, description = COMMANDS[name]
        parser = Parser(prog=f"boostgui {name}", description=description, allow_abbrev=False)
    else:
        module = "boostgui.cli.window"
        parser = Parser(
            prog="boostgui",
            description="See, teach and study boosting. Without a command, open the window.",
            epilog="commands:\n" + "\n".join(f"  {name:9}{about}" for name, (_, about) in COMMANDS.items()),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
    command = import_module(module)
    command.add_arguments(parser)
    status: int = command.execute(parser.parse_args(arguments))
    return status
