"""What `--out` writes for `run` and for `check`."""

from collections.abc import Mapping
from pathlib import Path

from boostgui.cli.console import say
from core.base.errors import InputError
from core.base.notation import Notation
from core.check.own_run import OwnRun
from core.experiment.result import Result
from core.experiment.view_state import ViewState
from core.reports.curve_exhibits import curve_plot, summaries
from core.reports.curves import counts_csv, curves_table
from core.reports.exchange import write_together
from core.reports.exhibit import Study
from core.reports.figures import images_of
from core.reports.rounds import rounds_table


def write_run(result: Result, notation: Notation, folder: Path) -> None:
    files = {
        "rounds.csv": rounds_table(result.fit, notation).csv(),
        "curves.csv": curves_table(result).csv(),
        "curves.png": _plot(result, notation),
    }
    try:
        files["counts.csv"] = counts_csv(result)
    except InputError as error:
        say([f"counts.csv is left out: {error}"])
    _write(folder, files, "counts.csv")


def write_own_run(run: OwnRun, notation: Notation, folder: Path) -> None:
    files = {
        "own-curves.csv": run.curves_table().csv(),
        "curves.csv": curves_table(run.reference).csv(),
        "own-curves.png": _plot(run.reference, notation, run),
    }
    _write(folder, files)


def _plot(result: Result, notation: Notation, own: OwnRun | None = None) -> bytes:
    study = Study(result, ViewState(notation=notation.name, error_bars=False), own)
    return images_of(curve_plot(study, summaries(study)), ["png"])["png"]


def _write(folder: Path, files: Mapping[str, bytes], *outdated: str) -> None:
    write_together("the results", folder, files, outdated)
    say([f"Wrote {', '.join(files)} to {folder}."])
