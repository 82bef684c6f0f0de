"""`boostgui check`."""

import argparse
import json
import textwrap
from collections.abc import Iterable
from pathlib import Path

from boostgui.cli.console import say, show
from boostgui.cli.data_options import add_data_options
from boostgui.cli.model_options import add_model_options, experiment_from, result_of
from boostgui.cli.out_folder import write_own_run
from boostgui.cli.progress import compute_with_progress, load_with_progress, progress_bar
from core.base.errors import InputError
from core.base.notation import NOTATIONS
from core.check.code import CASE_SECONDS, CodeFile
from core.check.findings import Assessment, Finding
from core.check.own_run import EXPERIMENT_SECONDS, GAP_NOTE, NOT_RUN, OwnRun
from core.check.parameters import TEMPLATE_NAMES
from core.check.results import check_results, stated_rate
from core.check.submission import check_code
from core.check.template import TEMPLATE, write_template
from core.experiment.result import Result
from core.reports.matlab import write_mat

DIFFERENCE = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group()
    what.add_argument(
        "code",
        nargs="?",
        type=Path,
        metavar="CODE",
        help="your AdaBoost: a file, a notebook or a folder; it is run, in no sandbox",
    )
    what.add_argument(
        "--results",
        type=Path,
        metavar="FILE",
        help="a CSV or .mat table of feature, threshold, sign, epsilon and alpha per round; needs --data",
    )
    what.add_argument(
        "--template",
        nargs="?",
        const="",
        metavar="NEW.py",
        help="print a file to start from, or write it to a new file",
    )
    parser.add_argument(
        "--role",
        action="append",
        default=[],
        type=_role,
        metavar="ROLE=NAME",
        help=f"say which function or Class.method is {', '.join(TEMPLATE_NAMES)}, or none; repeatable",
    )
    parser.add_argument("--json", action="store_true", help="print the verdict and the findings as JSON")
    parser.add_argument("--data", metavar="DATA", help="run the code, or check the table, on this data")
    parser.add_argument("--export", type=Path, metavar="FILE.mat", help="write the data and the replicates")
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="write your code's curves and their plot here"
    )
    parser.add_argument(
        "--time-limit",
        type=float,
        metavar="S",
        help=f"seconds per call of your code; default {CASE_SECONDS:g}, or {EXPERIMENT_SECONDS:g} on data",
    )
    _add_experiment_options(parser)


def _role(text: str) -> tuple[str, str]:
    role, _, name = map(str.strip, text.partition("="))
    if role not in TEMPLATE_NAMES or not name:
        raise argparse.ArgumentTypeError(f"write ROLE=NAME, where ROLE is one of {', '.join(TEMPLATE_NAMES)}")
    return role, name


def _add_experiment_options(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    add_data_options(parser)
    add_model_options(parser)
    return parser


def execute(options: argparse.Namespace) -> int:
    _check_options(options)
    if options.template is not None:
        return _template(options.template)
    code = CodeFile.read(options.code) if options.code else None
    reference = _reference(options) if options.data else None
    if reference and options.export:
        write_mat(reference, options.export)
        say([f"Wrote the data and the replicates to {options.export}."])
    if code:
        return _check_code(code, reference, options)
    if reference and options.results:
        events = check_results(options.results, reference.task, stated_rate(reference.experiment.boosting))
        return _conclude(options.results, _printed(events, options), options)
    return 0


def _check_options(options: argparse.Namespace) -> None:
    defaults = vars(_add_experiment_options(argparse.ArgumentParser()).parse_args([]))
    about_data = any(getattr(options, name) != default for name, default in defaults.items())
    if options.template is not None and (options.data or options.export or options.out or about_data):
        raise InputError("--template goes with no other option.")
    if not (options.code or options.results or options.export or options.template is not None):
        raise InputError(
            "Name a FILE.py, or use --results, --template or --export. See boostgui check --help."
        )
    if options.role and not options.code:
        raise InputError("--role names a function of your code, so it needs FILE.py.")
    if options.out and not (options.code and options.data):
        raise InputError("--out writes the curves of your code on some data, so it needs FILE.py and --data.")
    if not options.data and (options.results or options.export or about_data):
        raise InputError("Say which data with --data: a file, or a built-in name such as bupa.")
    if options.export and options.export.exists():
        inputs = (options.data, options.labels, options.test, options.test_labels, options.results)
        if any(each and Path(each).exists() and options.export.samefile(each) for each in inputs):
            raise InputError(
                f"--export would replace {options.export}, which is read too. Choose a new name."
            )


def _template(name: str) -> int:
    if name:
        write_template(Path(name))
        say([f"Wrote {name}."])
    else:
        show(TEMPLATE.rstrip())
    return 0


def _reference(options: argparse.Namespace) -> Result:
    experiment = experiment_from(options.data, options)
    return result_of(experiment, load_with_progress(experiment.data))


def _check_code(code: CodeFile, reference: Result | None, options: argparse.Namespace) -> int:
    limit, roles = options.time_limit, dict(options.role)
    run = (
        OwnRun(reference, code, EXPERIMENT_SECONDS if limit is None else limit, roles) if reference else None
    )
    findings = _printed(check_code(code, CASE_SECONDS if limit is None else limit, roles), options)
    if run and not Assessment("", tuple(findings)).runs:
        findings += _printed([NOT_RUN], options)
    elif run:
        findings += _run_experiment(run, options)
    return _conclude(code.path, findings, options)


def _run_experiment(run: OwnRun, options: argparse.Namespace) -> list[Finding]:
    compute_with_progress(run.reference)
    with progress_bar():
        run.complete()
    _printed(run.findings, options)
    if run.history.finished and not options.json:
        show(f"\n{run.reference.task.dataset.name}, {run.reference.subject}:\n{run.comparison().aligned()}\n")
        show(textwrap.fill(f"{run.credit} {GAP_NOTE}", 100))
    if run.history.finished and options.out:
        write_own_run(run, NOTATIONS[options.notation], options.out)
    return run.findings


def _printed(events: Iterable[Finding], options: argparse.Namespace) -> list[Finding]:
    findings = list(events)
    for finding in () if options.json else findings:
        show(finding.text())
    return findings


def _conclude(path: Path, findings: list[Finding], options: argparse.Namespace) -> int:
    found = Assessment(path.name, tuple(findings))
    show(json.dumps(found.as_json()) if options.json else f"\nVerdict: {found.verdict}\n{found.headline}")
    return 0 if found.passed else DIFFERENCE
