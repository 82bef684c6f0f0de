"""Code as students really write it: other names, classes, scripts, notebooks and folders."""

import json

import nbformat
import pytest

from core.check.findings import UNNAMED
from core.check.stump_causes import IMPURITIES
from core.check.trace import traced
from core.check.trials import ROUNDS, probes
from tests.check.here import PROGRAMS, judged_here
from tests.check.mutants import measure
from tests.check.student import RIGHT


@pytest.fixture
def changed(tmp_path):
    def judge(name, *changes, **roles):
        source = (PROGRAMS / f"{name}.py").read_text("utf-8")
        for old, new in changes:
            assert old in source
            source = source.replace(old, new)
        (tmp_path / "mine.py").write_text(source, "utf-8")
        return judged_here(tmp_path / "mine.py", **roles)

    return judge


@pytest.mark.parametrize("path", sorted(PROGRAMS.glob("*.py")), ids=lambda path: path.stem)
def test_right_code_of_any_shape_is_right(path):
    found = judged_here(path)
    assert found.verdict == "right", found.text()


@pytest.mark.parametrize(
    ("name", "changes", "causes"),
    [
        ("all_in_one", [("w = w / w.sum()", "pass")], ["not normalised"]),
        ("all_in_one", [("alpha * on_test", "on_test")], ["unweighted vote"]),
        (
            "all_in_one",
            [("        alpha = ", "        least = max(least, 0.01)\n        alpha = ")],
            [UNNAMED],
        ),
        ("two_classes", [("range(self.n_estimators)", "range(self.n_estimators - 1)")], ["too seldom"]),
        ("two_classes", [("error > 0.5", "False"), ("0.5 * np.log", "np.log")], ["one sign", "notations"]),
        ("zero_one", [("(True, False)", "(True,)"), ("alpha * apply", "apply")], ["one sign", UNNAMED]),
        ("library_tree", [("[-1] * miss", "[-1] * miss / 2")], [UNNAMED]),
        ("both_errors", [("alpha * H_test", "H_test")], ["unweighted vote"]),
        ("both_errors", [("w = w * np.exp", "w = np.exp")], ["replace the old"]),
        ("label_column", [("np.log(", "np.log2("), ("return says", "return {'alpha': says}")], ["base 2"]),
        ("script", [("-says[b] * margin", "says[b] * margin")], [""]),
    ],
)
def test_each_bug_in_other_shapes_is_found(changed, name, changes, causes):
    found = changed(name, *changes)
    failures = found.of_kind("failed")
    assert len(failures) == len(causes), found.text()
    assert all(cause in each.cause for cause, each in zip(causes, failures, strict=True)), found.text()


@pytest.mark.parametrize(
    ("name", "change", "verdict"),
    [
        ("plain_lists", ("range(len(rows[0]))", "rows[0].keys()"), "unchecked"),
        ("label_column", ("np.log(", "np.log2("), "unchecked"),
        ("both_errors", ("G + alpha", "alpha"), "partial"),
        ("template", ("def adaboost(X, y, rounds):", "X = y = rounds = 0\nif X:"), "partial"),
        (
            "template",
            (
                "train(X, w, y)\n        ",
                "train(X[(i := np.random.choice(len(y), 9, p=w / w.sum()))], w[i], y[i])\n        ",
            ),
            "partial",
        ),
        (
            "template",
            ("    return np.array(alpha), all_pars", "    classify(Z, pars)\nZ = np.eye(9)[:, :0]"),
            "partial",
        ),
    ],
    ids=[
        "other data",
        "numbers without a name",
        "one stump's test error",
        "loop outside functions",
        "resampling",
        "global data",
    ],
)
def test_what_cannot_be_called_is_not_wrong(changed, name, change, verdict):
    found = changed(name, change, *[("    return np.array(alpha), all_pars", "")] * ("if X" in change[1]))
    assert found.verdict == verdict, found.text()


def test_a_stumps_own_test_error_may_stand_beside_the_votes(changed):
    kept = ("        test.append", "        own.append(np.mean(H_test[best] != y_test))\n        test.append")
    returned = ("return training, test", "return training, test, own")
    assert changed("both_errors", ("    for _", "    own = []\n    for _"), kept, returned).verdict == "right"


def test_feature_numbers_are_not_taken_for_a_count_of_mistakes(changed):
    listed = (
        "        says.append",
        "        counts.append(np.sum(H[errors.argmin()] != y))\n        says.append",
    )
    changes = [("    for _", "    counts = []\n    for _"), listed, ("return says", "return counts, says")]
    (failure,) = changed("label_column", *changes, ("- 1) / 2", "- 1)")).of_kind("failed")
    assert "α is wrong" in failure.title and "notations mixed" in failure.cause


def test_the_script_of_a_failure_makes_every_argument(changed, tmp_path):
    changes = ("np.log(", "np.log2("), ("return says", "return {'alpha': says}")
    (failure,) = changed("label_column", *changes).of_kind("failed")
    exec((tmp_path / "mine.py").read_text() + failure.script, names := {})
    assert names["model"]["alpha"] == [pytest.approx(float(dict(failure.values)["yours"]), abs=1e-5)]


def test_a_role_can_be_named_or_left_out(changed):
    second = ("def agg_class", "def g(a, b, c):\n    return adaboost(c, a, b + 1)\n\n\ndef agg_class")
    assert changed("template", second).verdict == "right"
    assert "too often" in changed("template", second, adaboost="g(y, rounds, X)").text()
    assert changed("template", adaboost="none").verdict == "partial"


def test_a_notebook_with_magics_and_failing_cells(tmp_path):
    cells = [
        "%matplotlib inline\n!pip install x",
        "%%bash\nls (",
        "1 / 0",
        "np.sign?",
        "for x in",
        f"%%time\n{RIGHT}",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbformat.write(notebook, tmp_path / "sheet.ipynb")
    found = judged_here(tmp_path / "sheet.ipynb")
    assert found.verdict == "right"
    assert [each.title[:36] for each in found.of_kind("unchecked")] == [
        "Left out: sheet.ipynb, cell 5, line "
    ]
    (tmp_path / "sheet.ipynb").write_text("{")
    assert judged_here(tmp_path / "sheet.ipynb").verdict == "unchecked"


def test_a_folder_runs_in_a_copy_and_gives_json(cli, tmp_path):
    stump, _, loop = RIGHT.partition("def adaboost")
    (tmp_path / "hw" / "lib").mkdir(parents=True)
    (tmp_path / "hw/lib/stump.py").write_text(stump)
    writes = loop.replace("    w = np.ones", "    open('log.txt', 'w').close()\n    w = np.ones")
    (tmp_path / "hw/boost.py").write_text(
        f"from lib.stump import *\ndef adaboost{writes}\ninput()\ntrain = []"
    )
    before = sorted(tmp_path.rglob("*"))
    status, out, _ = cli("check", tmp_path / "hw", "--json")
    found = json.loads(out)
    assert (status, found["name"], found["verdict"]) == (0, "hw", "right")
    assert all({"part", "status", "cause"} <= each.keys() for each in found["findings"])
    assert sorted(tmp_path.rglob("*")) == before


def test_all_right_code_agrees_on_the_probes():
    for case in probes():
        traces = [traced(case, ROUNDS, criterion) for criterion in ("error", *IMPURITIES)]
        assert all(each.sure == ROUNDS and (each.stumps == traces[0].stumps).all() for each in traces)


def test_mutants_are_caught_and_equivalent_ones_are_not():
    tally = measure(24)
    assert tally["wrong"] > 15 and tally["equivalent"] > 0
    assert tally["wrong, called wrong"] >= 0.95 * tally["wrong"]
    assert tally["with a cause"] > 0.8 * tally["wrong"]
    assert tally["equivalent, called wrong"] == 0
