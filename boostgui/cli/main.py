"""The entry point. Each command is a module with `add_arguments` and `execute`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from core.errors import InputError

# Imported when called, so that `run` never loads Qt and the window loads nothing else.
COMMANDS = {
    "run": ("boostgui.cli.run", "boost a data set; needs no display"),
    "report": ("boostgui.cli.report", "make figures, tables and a PDF to hand in"),
    "check": ("boostgui.cli.check", "test your own AdaBoost code"),
    "list": ("boostgui.cli.listing", "show what is built in"),
}
BAD_INPUT, INTERRUPTED = 2, 130


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help.")


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        # Redirected output on Windows is cp1252, which has no ε.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        return _dispatch(arguments)
    except InputError as error:
        print(f"boostgui: {error}", file=sys.stderr)
        return BAD_INPUT
    except MemoryError:
        print("boostgui: There is not enough memory for this job. Use less data.", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        print("boostgui: Stopped.", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has what it wants. Python would complain again when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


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
            epilog="commands:\n" + "\n".join(f"  {name:8}{about}" for name, (_, about) in COMMANDS.items()),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
    command = import_module(module)
    command.add_arguments(parser)
    status: int = command.execute(parser.parse_args(arguments))
    return status
