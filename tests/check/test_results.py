"""Tables of rounds from another language, and the .mat file that such code starts from."""

from datetime import date

import numpy as np
import openpyxl
import pytest
from scipy.io import loadmat, savemat

import core
from core.data.load import load
from core.data.source import DataSource
from core.data.task import choose_task

HEADER = "feature,threshold,sign,epsilon,alpha"


def problem_of(name):
    return choose_task(load(DataSource(name))).problem


def boosted(name="bupa", rounds=8, train=core.train, factor=0.5, both_ways=True, fill=None):
    """A row per round: feature from 0, threshold, sign, ε and α."""
    problem, rows = problem_of(name), []
    X, y = problem.X if fill is None else np.nan_to_num(problem.X, nan=fill), problem.y
    w = np.full(len(y), 1 / len(y))
    for _ in range(rounds):
        stump = train(X, w, y)
        wrong = core.classify(X, stump) != y
        epsilon = w @ wrong
        alpha = factor * np.log((1 - epsilon) / epsilon)
        rows.append([stump.feature, stump.threshold, stump.sign, epsilon, alpha])
        w = w * np.exp(np.where(wrong, alpha, -alpha * both_ways))
        w /= w.sum()
    return np.array(rows)


@pytest.fixture
def check(cli, tmp_path):
    def call(table, data="bupa", header=HEADER, digits="%.17g"):
        path = tmp_path / ("table.mat" if isinstance(table, dict) else "table.csv")
        if isinstance(table, dict):
            savemat(path, table)
        elif isinstance(table, str):
            path.write_text(table, "utf-8")
        else:
            np.savetxt(path, table, digits, ",", header=header, comments="")
        status, out, err = cli("check", "--results", path, "--data", data)
        return status, " ".join((out + err).split())

    return call


@pytest.fixture
def check_arrays(cli, tmp_path):
    """NumPy's files are read as MATLAB's are, and need no process of their own."""

    def call(arrays):
        np.savez(tmp_path / "r.npz", **arrays)
        status, out, err = cli("check", "--results", tmp_path / "r.npz", "--data", "bupa")
        return status, out + err

    return call


def moved_to_values(table, side):
    X = problem_of("bupa").X
    for row in table:
        values = np.unique(X[:, int(row[0])])
        row[1] = values[np.searchsorted(values, row[1]) - (side == "lower")]
    return table


@pytest.mark.parametrize(
    ("change", "found"),
    [
        (lambda t: t, "from 0, and sign is the vote where x > threshold"),
        (lambda t: t + np.array([1, 0, 0, 0, 0]), "from 1"),
        (lambda t: t * [1, 1, -1, 1, 1], "x ≤ threshold"),
        (lambda t: t * [1, 1, 1, 1, 2], "Hastie's notation"),
        (lambda t: moved_to_values(t, "lower"), "x > threshold"),
        (lambda t: moved_to_values(t, "upper"), "x ≥ threshold"),
        (lambda t: moved_to_values(t, "upper") * [1, 1, -1, 1, 1], "x < threshold"),
    ],
)
def test_each_convention_is_right_and_is_named(check, change, found):
    status, text = check(change(boosted()))
    assert (status, found in text, "in 8 rounds" in text) == (0, True, True), text


@pytest.mark.parametrize("digits", ["%.3f", "%.4g"])
def test_rounded_numbers_are_right(check, digits):
    assert check(boosted("ionosphere", 30), "ionosphere", digits=digits)[0] == 0


@pytest.mark.parametrize("rounds", [1, 5, 6, 8])
def test_rounds_may_run_down_or_across(check, rounds):
    table = boosted(rounds=rounds)
    for form in (table, table.T, np.column_stack([np.arange(rounds) + 1, table])):
        status, text = check(form, header="")
        assert (status, f"in {rounds} round" in text) == (0, True), text


@pytest.mark.parametrize(
    "rows",
    [
        "feature,1,1\nthreshold,2.5,8.5\nsign,-1,-1\nepsilon,0.30,0.21\nalpha,0.42,0.65",
        ",0,1\nfeature,1,1\nthreshold,2.5,8.5\nsign,-1,-1\nepsilon,0.30,0.21\nalpha,0.42,0.65",
        ",0,1,2,3,4\n0,1,2.5,-1,0.30,0.42\n1,1,8.5,-1,0.21,0.65",
    ],
    ids=["headings down the side", "under the rounds' numbers", "pandas's numbers for headings"],
)
def test_other_headings(check, rows):
    status, text = check(rows, "ten-points")
    assert (status, "in 2 rounds" in text) == (0, True), text


def test_vectors_as_long_as_the_matrix_are_not_taken_for_its_columns(cli, tmp_path):
    np.savez(tmp_path / "r.npz", R=boosted(), errors=np.linspace(0.4, 0.3, 8))
    status, out, err = cli("check", "--results", tmp_path / "r.npz", "--data", "bupa")
    assert (status, "in 8 rounds" in out) == (0, True), err


def test_a_mat_file_may_hold_a_matrix_beside_the_data_or_vectors(check):
    X, table = problem_of("bupa").X, boosted()
    vectors = dict(zip(["j", "theta", "polarity", "eps", "alphas"], table.T, strict=True))
    for form in ({"X": X, "R": table}, {"results": vectors}, {"X": X, **vectors}):
        status, text = check(form)
        assert (status, "in 8 rounds" in text) == (0, True), text


@pytest.mark.parametrize("rounds", [1, 3, 5, 8])
def test_names_count_for_more_than_a_matrix_of_five_columns(check_arrays, rounds):
    table = boosted(rounds=rounds)
    vectors = dict(zip(["j", "theta", "m", "epsilon", "alpha"], table.T, strict=True))
    rest = {"epsilon": table[:, 3], "alpha": table[:, 4]}
    left_by_the_loop = {"j": [[6]], "theta": [[9.5]], "m": [[-1]]} if rounds > 1 else {}
    for unrelated in (np.ones((rounds, 5)), problem_of("bupa").X[:, :5]):
        for form in (
            vectors,
            {"all_pars": table[:, :3], **rest, **left_by_the_loop},
            {"colours": np.full((rounds, 3), 0.5), "allPars": table[:, :3].T, **rest},
        ):
            status, text = check_arrays({"other": unrelated, **form})
            assert (status, f"in {rounds} round" in text) == (0, True), text


def test_a_mat_file_with_all_pars(check):
    table = boosted()
    table[2, 4] += 0.01
    saved = {"X": problem_of("bupa").X[:, :5], "all_pars": table[:, :3], "alpha": table[:, 4]}
    assert "The first wrong round is 3: α" in check(saved | {"epsilon": table[:, 3]})[1]
    assert "no column for ε" in check(saved)[1]


def test_all_pars_may_be_cells_of_vectors_or_of_structs(check):
    table = boosted()
    for form in (np.array, lambda row: dict(zip(("j", "theta", "m"), row, strict=True))):
        cells = np.empty(len(table), object)
        cells[:] = [form(row[:3]) for row in table]
        status, text = check({"allPars": cells, "err": table[:, 3], "alpha": table[:, 4]})
        assert (status, "in 8 rounds" in text) == (0, True), text


def by_hand(epsilons, alphas=("0.42", "0.65", "0.92"), thresholds=("2.5", "8.5", "6.5")):
    rounds = zip((1, 1, 2), thresholds, (-1, -1, 1), epsilons, alphas, strict=True)
    return [[str(cell) for cell in each] for each in rounds]


FRACTIONS = ("3/10", "3/14", "3/22")


@pytest.mark.parametrize(
    "rows",
    [
        by_hand(FRACTIONS, thresholds=("5/2", "8 1/2", "6½")),
        by_hand(("  3/10", "0 3/14", "'3 / 22")),
        by_hand(("=3/10", "0.21", "³⁄₂₂")),
        by_hand(FRACTIONS, ("½ ln(7/3)", "0.5*log(11/3)", "ln(19/3)/2")),
        by_hand(("10-Mar", "14-Mar", "22-Mar")),
        by_hand(("03-Oct", "Mar-14", "Mar-22")),
        by_hand(("3/10/2026", "3/14/2026", "2026-03-22")),
    ],
)
def test_fractions_as_they_are_typed_and_as_spreadsheets_save_them(check, rows):
    for lines in ([HEADER.split(","), *rows], rows, zip(*rows, strict=True)):
        status, text = check("\n".join(map(",".join, lines)), "ten-points")
        assert (status, "in 3 rounds" in text) == (0, True), text
        assert ("is read as ε = 3/10" in text) == any(mark in rows[0][3] for mark in ("-", "2026"))


def test_fractions_in_a_workbook(cli, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(HEADER.split(","))
    for row, epsilon in zip(by_hand(FRACTIONS), (date(2026, 3, 10), 3 / 14, "3/22"), strict=True):
        book.active.append([*map(float, row[:3]), epsilon, float(row[4])])
    book.active["D3"].number_format = "# ??/??"
    book.save(tmp_path / "r.xlsx")
    status, out, err = cli("check", "--results", tmp_path / "r.xlsx", "--data", "ten-points")
    assert (status, "in 3 rounds" in out) == (0, True), out + err


@pytest.mark.parametrize(
    ("epsilon", "status", "words"),
    [("1/5", 1, "round is 2: ε is wrong"), ("3/0", 2, "ε is '3/0'"), ("2014-03-01", 2, "made a date of a")],
)
def test_a_fraction_is_exact_and_never_guessed(check, epsilon, status, words):
    lines = [HEADER, *map(",".join, by_hand(("0.3", epsilon, "0.14")))]
    found, text = check("\n".join(lines), "ten-points")
    assert (found, words in text) == (status, True), text


@pytest.mark.parametrize("data", ["bupa", "house-votes", "four-points", "xor-corners", "blobs"])
def test_the_applications_own_table_is_right(cli, tmp_path, data, no_plot):
    options = ["--rounds", 25, "--learning-rate", 0.5, "--notation", "hastie"]
    assert cli("run", data, *options, "--out", tmp_path)[0] == 0
    status, out, err = cli("check", "--results", tmp_path / "rounds.csv", "--data", data, *options)
    assert status == 0, out + err


def test_names_and_signs_as_people_type_them(check):
    status, text = check("t;Feature;θ;Sign;ε;α\n1;x1;2,5;-;0,30;0,42\n2;x1;8,5;-;0,21;0,65\n", "ten-points")
    assert (status, "by name" in text, "in 2 rounds" in text) == (0, True, True), text


@pytest.mark.parametrize("fill", [None, 0, 1])
def test_missing_values_may_go_to_either_side_or_the_better_one(check, fill):
    assert check(boosted("house-votes", 20, fill=fill), "house-votes")[0] == 0


@pytest.mark.parametrize(
    ("column", "what"), [(1, "its stump does not"), (3, "ε is wrong"), (4, "α is wrong")]
)
def test_the_first_wrong_number_is_found(check, column, what):
    table = boosted()
    table[4, column] += 1 if column == 1 else 0.001
    status, text = check(table)
    assert (status, f"The first wrong round is 5: {what}" in text) == (1, True), text
    assert ("Likely cause" in text) == ("not show the stump that the code used" in text) == (column == 1)


def without_the_last(X, w, y):
    return core.train(np.where(np.arange(6) == 5, 0, X), w, y)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ({"both_ways": False}, "notations mixed. α has Schapire's"),
        ({"factor": 1}, "notations mixed. α is Hastie's"),
        ({"train": lambda X, w, y: core.train(X, np.ones_like(w), y)}, "weights ignored"),
        ({"train": without_the_last}, "The last feature is never tried"),
    ],
)
def test_a_table_shows_its_cause_too(check, mistake, cause):
    status, text = check(boosted(**mistake))
    assert (status, cause in text) == (1, True), text


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("feature,threshold,sign,alpha\n4,20.5,1,0.27", "no column for ε"),
        ("4,20.5,1\n2,26.5,-1", "3 columns and no headings"),
        (f"{HEADER}\n9,20.5,1,0.37,0.27", "the data has only 6"),
        (f"{HEADER}\n1.5,20.5,1,0.37,0.27", "In round 1, feature is '1.5'"),
        (f"{HEADER}\ngamma,20.5,1,0.37,0.27", "feature is 'gamma'"),
        (f"{HEADER}\n4,20.5,0,0.37,0.27", "It must be −1 or +1"),
        (f"{HEADER}\n4,20.5,1,0.37,0.27\n2,high,1,0.37,0.27", "In round 2, threshold is 'high'"),
        (f"{HEADER}\n4,20.5,1,,0.27\n2,26.5,-1,,0.26", "no number for ε"),
        (f"{HEADER}\n", "table.csv"),
    ],
)
def test_a_table_that_cannot_be_read_exits_2(check, rows, message):
    status, text = check(rows)
    assert (status, message in text) == (2, True), text


def test_the_export_reproduces_the_runs_curves(cli, run_json, tmp_path):
    options = ["--protocol", "bootstrap", "--repeats", 3, "--seed", 5, "--rounds", 4]
    assert cli("check", "--data", "bupa", *options, "--export", tmp_path / "é.mat")[0] == 0
    mat = loadmat(tmp_path / "é.mat")
    assert [mat[name].shape for name in ("X", "y", "counts")] == [(345, 6), (345, 1), (345, 3)]
    assert (mat["features"][0, 4][0], mat["classes"][0, 1][0]) == ("gammagt", "2")
    curves = core.error_curves(mat["X"], mat["y"].ravel(), mat["counts"].T, 4)
    assert curves.test.mean(axis=0) == pytest.approx(run_json("bupa", *options)["curves"]["test"]["mean"])


def test_the_export_has_the_test_set_and_counts_classes_from_one(cli, tmp_path):
    assert cli("check", "--data", "digits", "--train-rows", 100, "--export", tmp_path / "d.mat")[0] == 0
    mat = loadmat(tmp_path / "d.mat")
    assert (mat["X"].shape, len(mat["Xtest"]), set(mat["ytest"].ravel())) == (
        (100, 64),
        1697,
        set(range(1, 11)),
    )


def test_the_export_does_not_replace_its_own_data(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    savemat("d.mat", {"X": np.eye(4), "y": [1, 1, 2, 2], "notes": "mine"})
    status, _, err = cli("check", "--data", "d.mat", "--export", tmp_path / "d.mat")
    assert (status, "Choose a new name" in err, "notes" in loadmat("d.mat")) == (2, True, True)


def test_data_is_read_with_the_options_of_run(cli, tmp_path):
    (tmp_path / "d.csv").write_text("kind,noise,size\na,1,1\nb,1,2\nb,2,3\na,2,4\nc,3,5\n")
    (tmp_path / "r.csv").write_text(f"{HEADER}\nsize,3.5,-1,0.25,0.5493\n")
    options = ["--label", "kind", "--ignore", "noise", "--positive", "b", "--negative", "a"]
    status, out, _ = cli("check", "--results", tmp_path / "r.csv", "--data", tmp_path / "d.csv", *options)
    assert (status, "all 4 training rows" in out) == (0, True)
