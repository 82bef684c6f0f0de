"""The engine names a setting; the command line shows its flag, and the window its control."""

import argparse
import ast
import inspect
import re
from pathlib import Path
from typing import get_args

import pytest
from PySide6.QtWidgets import QAbstractButton, QLabel

import core
from boostgui.actions.check import show_dialog
from boostgui.cli import check, run
from boostgui.cli.console import flag_for
from boostgui.dialogs.importing import ImportDialog
from boostgui.status import CONTROLS
from core.base.remedies import Setting, reworded, via, without_remedies
from core.check.results import check_results
from core.data.load import load
from core.data.read_settings import Layout, ReadSettings
from core.data.source import DataSource
from core.evaluation.settings import Evaluation
from core.experiment import Experiment, Tuning
from core.rules.settings import Boosting

SETTINGS = set(get_args(Setting))


def nodes_but_other_programs_arguments(node):
    yield node
    if not (isinstance(node, ast.Call) and ast.unparse(node.func) == "subprocess.Popen"):
        for child in ast.iter_child_nodes(node):
            yield from nodes_but_other_programs_arguments(child)


def test_no_string_in_core_holds_a_flag():
    assert not [
        f"{path.name}:{node.lineno}"
        for path in Path(core.__file__).parent.rglob("*.py")
        for node in nodes_but_other_programs_arguments(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Constant) and re.search(r"(?<![\w-])--[a-z]", str(node.value))
    ]


def test_every_setting_is_an_argument_and_a_flag():
    takers = (Experiment, Boosting, DataSource, ReadSettings, Layout, Evaluation, Tuning, check_results)
    assert not SETTINGS - {name for each in takers for name in inspect.signature(each).parameters}
    flags = set()
    for command in (check, run):
        command.add_arguments(parser := argparse.ArgumentParser())
        flags |= set(re.findall(r"--[\w-]+", parser.format_help()))
    assert not {flag_for(each, []) for each in SETTINGS} - flags


def test_every_setting_has_its_control(gui, tmp_path):
    (table := tmp_path / "t.csv").write_text("x,class\n1,a\n2,b\n")
    gui.open(Experiment(evaluation=Evaluation("cv", 2)), tab="sweep")
    gui.window.open_path(table)
    show_dialog(gui.window)
    gui.settle()
    controls = [*gui.window.findChildren(QLabel), *gui.window.findChildren(QAbstractButton)]
    names = {each.text().replace("&", "").partition(":")[0].strip() for each in controls}
    assert CONTROLS.keys() == SETTINGS
    assert not {re.search("“(.*)”", words)[1] for words in CONTROLS.values()} - names


def test_one_error_in_each_front_end(gui, cli, tmp_path):
    (table := tmp_path / "t.csv").write_text('x,class\n"1,234",a\n"2,345",b\n')
    with pytest.raises(core.InputError, match=r"decimal mark \(decimal=…\)\.$"):
        load(DataSource(str(table)))
    assert cli("run", table)[2].endswith("decimal mark (--decimal).\n")
    gui.window.open_path(table)
    gui.settle()
    assert gui.window.findChild(ImportDialog).problem.text().endswith("mark (under “Decimal mark”).")
    gui.open(Experiment(DataSource(str(table))))
    assert gui.workspace.problem.text.endswith("mark (under “Decimal mark”).")


def test_a_users_value_survives():
    note = f"""Do so {via("test_where", 'a "b" (c)', chr(92))}, in x (y=…)."""
    assert reworded(note, flag_for) == """Do so (--test-where 'a "b" (c)=\\'), in x (y=…)."""
    assert without_remedies(note) == "Do so, in x (y=…)."
