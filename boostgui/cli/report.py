"""`boostgui report`."""

import argparse
from dataclasses import replace
from pathlib import Path

from boostgui.cli.console import say
from boostgui.cli.data_options import add_data_options, data_source
from boostgui.cli.progress import load_with_progress, progress_bar
from boostgui.cli.system_libraries import require_qt_libraries
from boostgui.printing.report_parts import ReportParts
from core.base import files
from core.base.errors import InputError
from core.base.notation import NOTATIONS
from core.check.code import CodeFile
from core.check.curves_file import read_curves
from core.data.source import DataSource
from core.experiment import Experiment
from core.experiment.view_state import ViewState
from core.learners import own_file
from core.reports.chapter import Chapter, ResultCache
from core.reports.pages import typeset
from core.reports.presets import PRESETS
from core.reports.settings import Report, Section
from core.saving import named_files
from core.saving.document import Opened
from core.saving.report_folder import PDF_NAME, ReportExists, check_report_folder, write_report
from core.saving.saved import EXPERIMENT_FILE, Saved, with_learner


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "subjects",
        nargs="+",
        metavar="PRESET|EXPERIMENT",
        help=f"{', '.join(PRESETS)}, or a saved experiment; several share one report",
    )
    add("--out", type=Path, required=True, metavar="DIR", help="the folder to write to")
    add("--overwrite", action="store_true", help="replace a report that is there already")
    add("--data", metavar="DATA", help="a file or built-in name to use instead")
    add("--title", metavar="TEXT", help="the report's title")
    add("--name", metavar="TEXT", help="your name")
    add("--code", type=Path, metavar="FILE.py", help="also run your own AdaBoost code, and draw its curves")
    add(
        "--curves",
        type=Path,
        action="append",
        metavar="FILE",
        help="your own errors per round, as CSV or .mat; one for each section",
    )
    add = parser.add_argument_group("changes to every experiment").add_argument
    add("--rounds", type=int, metavar="T", help="the number of rounds")
    add("--seed", type=int, metavar="S", help="the seed of the replicates")
    add("--notation", choices=NOTATIONS, help="how α and the weights are written")
    add = parser.add_argument_group("the files that a saved experiment names").add_argument
    add("--learner", metavar="FILE.py", help="agree to run this file as its weak learner")
    add("--accept-changes", action="store_true", help="go on although a file has changed since it was saved")
    add_data_options(parser)


def execute(options: argparse.Namespace) -> int:
    parts = [_part(subject, options) for subject in options.subjects]
    if options.learner and not named_files.code_in(tuple(parts)):
        raise InputError("--learner is for a saved experiment whose weak learner is a Python file.")
    saved = parts[0] if len(parts) == 1 else _joined(parts)
    saved = _with_curves(saved, options) if options.curves else saved
    words = {"title": options.title, "author": options.name}
    report = replace(saved.report, **{name: text for name, text in words.items() if text is not None})
    saved = replace(saved, report=report)
    cache = ResultCache(options.code and CodeFile.read(options.code))
    try:
        check_report_folder(options.out, options.overwrite)
        chapters = [_chapter(section, cache) for section in saved.sections()]
        pages = typeset(replace(report, sections=saved.sections()), chapters)
        names = write_report(options.out, saved, pages, options.overwrite)
    except ReportExists as error:
        raise InputError(f"{error} Choose another folder, or replace it with --overwrite.") from None
    say([f"Wrote {options.out / PDF_NAME}, and {len(names) - 1} files beside it."])
    return 0


def _chapter(section: Section, cache: ResultCache) -> Chapter:
    assert section.experiment is not None
    source = section.experiment.data
    if source not in cache.datasets:
        cache.datasets[source] = load_with_progress(source)
    with progress_bar():
        if section.arrangement.views:
            require_qt_libraries()
        chapter = ReportParts().completed(section, cache).chapter(section)
    say(cache.results[section.experiment].notes)
    return chapter


def _with_curves(saved: Saved, options: argparse.Namespace) -> Saved:
    """The files go to the sections in their order."""
    sections = list(saved.sections())
    if options.code:
        raise InputError("A plot has room for one set of your own curves. Give --code or --curves.")
    if len(options.curves) > len(sections):
        raise InputError(f"There are more files of curves than the report has sections: {len(sections)}.")
    for at, (path, section) in enumerate(zip(options.curves, sections, strict=False)):
        assert section.experiment is not None
        curves = read_curves(path, section.experiment.boosting.rounds)
        sections[at] = replace(section, arrangement=replace(section.arrangement, curves=curves))
    return Saved.of_report(replace(saved.report, sections=tuple(sections)))


def _joined(parts: list[Saved]) -> Saved:
    reports = [part.report for part in parts]
    report = Report(
        author=next((each.author for each in reports if each.author), ""),
        introduction="\n\n".join(each.introduction for each in reports if each.introduction),
        sections=tuple(section for part in parts for section in part.sections()),
    )
    return Saved.of_report(report)


def _part(subject: str, options: argparse.Namespace) -> Saved:
    if subject in PRESETS:
        preset = PRESETS[subject]
        source = data_source(options.data or preset.data, options)
        saved = Saved.of_report(Report(preset.title, sections=preset.sections(Experiment(source))))
    elif Path(subject).exists():
        saved = _saved(EXPERIMENT_FILE.read(Path(subject)).found_in(Path(subject).parent), options)
    else:
        raise InputError(
            f"There is no preset or saved experiment named {subject!r}. The presets: {', '.join(PRESETS)}."
        )
    saved = named_files.with_experiments(saved, lambda experiment: _changed(experiment, options))
    if not options.notation:
        return saved
    return named_files.with_each(saved, ViewState, lambda view: replace(view, notation=options.notation))


def _changed(experiment: Experiment, options: argparse.Namespace) -> Experiment:
    if options.positive or options.negative:
        experiment = replace(experiment, positive=options.positive, negative=options.negative)
    if options.rounds is not None:
        experiment = replace(experiment, boosting=replace(experiment.boosting, rounds=options.rounds))
    return experiment if options.seed is None else replace(experiment, seed=options.seed)


def _saved(opened: Opened[Saved], options: argparse.Namespace) -> Saved:
    if options.learner:
        if not own_file.is_file(options.learner):
            raise InputError(f"--learner must name a Python file, not {options.learner!r}.")
        opened = with_learner(opened, options.learner)
    opened = _with_data(opened, options)
    for problem in opened.problems():
        if problem.missing:
            flag = "--learner" if own_file.is_file(problem.path) else "--data"
            raise InputError(f"{problem} Put it back, or give its new place with {flag}.")
        if not options.accept_changes:
            raise InputError(f"{problem} To use it as it is now, add --accept-changes.")
        say([str(problem)])
    return opened.record


def _with_data(opened: Opened[Saved], options: argparse.Namespace) -> Opened[Saved]:
    """--data is either one of its files at a new place, which keeps its import settings, or other data."""
    source = data_source(options.data or "", options)
    plain = replace(source, toy=DataSource().toy) == DataSource(source.name)
    if not options.data:
        if not plain:
            raise InputError(
                "A saved experiment has its own import settings. To change them, give --data too."
            )
        return opened
    found = files.checksum(options.data)
    for path, expected in opened.checksums.items():
        if plain and found and found == expected:
            moved = Path(options.data).absolute()
            return opened.relocated(path, str(moved)).found_in(moved.parent)
    say([f"Using {options.data} as other data: the saved import settings and classes do not apply."])
    saved = named_files.with_experiments(
        opened.record, lambda each: replace(each, data=source, positive=(), negative=(), placed=())
    )
    kept = set(named_files.paths_in(saved)) - set(named_files.paths_in(Experiment(source)))
    return Opened(saved, {path: each for path, each in opened.checksums.items() if path in kept})
