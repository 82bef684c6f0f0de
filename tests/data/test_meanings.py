"""What cells and columns mean: gaps, units, splits, cuts and doubts about the label."""

import numpy as np
import pytest

from core.base.errors import InputError
from core.base.remedies import via
from core.data.inspection import inspect
from core.data.load import load
from core.data.read_settings import ReadSettings
from core.data.source import DataSource
from core.saving.codec import from_data, to_data


def with_column(name, cells, separator=","):
    rows = (separator.join([str(7 * row % 5), str(cell), "ab"[row % 2]]) for row, cell in enumerate(cells))
    return "\n".join([separator.join(["x", name, "class"]), *rows])


def said(data, *parts):
    return any(all(part in note for part in parts) for note in data.notes)


@pytest.mark.parametrize("gap", ["n/a", "#N/A", "#DIV/0!", "#WERT!", "Err:502", "NULL", "-", ".", "None"])
def test_a_spreadsheets_gap_among_numbers_is_missing(read, gap):
    data = read(with_column("dose", [1.5, gap, 2.5, gap, 4]), with_column("dose", [gap, gap]))
    np.testing.assert_array_equal(data.rows.X[:, 1], [1.5, np.nan, 2.5, np.nan, 4])
    assert np.isnan(data.test.X[:, 1]).all()
    assert said(data, "dose", f"“{gap}”") and said(data, "dose of test.csv", f"“{gap}”")


@pytest.mark.parametrize("cells", [["-", "1", "-", "1"], ["n/a", "red", "n/a", "red"]])
def test_elsewhere_it_is_a_value(read, cells):
    assert read(with_column("c", cells)).features[1:] == (f"c = {cells[0]}", f"c = {cells[1]}")


def test_a_stray_word_is_named_rather_than_a_gap(read):
    with pytest.raises(InputError, match=r"line 33 .*“high”"):
        read(with_column("dose", ["n/a", *range(30), "high"]))


@pytest.mark.parametrize("gap", ["NA", "?"])
def test_a_gap_in_text_is_named_and_can_be_a_value(read, gap):
    text = "dose,region,class\n" + f"1.5,EU,a\n{gap},AS,b\n" * 300 + f"2.5,{gap},a\n3.5,,b\n"
    assert said(read(text), "region", f"“{gap}”", "not_missing=")
    data = read(text, f"dose,region,class\n1,{gap},a\n", not_missing=(gap,))
    place = data.features.index(f"region = {gap}")
    np.testing.assert_array_equal(data.rows.X[-3:, place], [0, 1, np.nan])
    assert np.isnan(data.rows.X[1, 0]) and data.test.X[0, place] == 1
    assert not said(data, "not_missing=")


def test_a_label_can_be_na(read):
    assert read("x,class\n1,NA\n2,EU\n3,NA\n", not_missing=("NA",)).class_counts() == {"EU": 1, "NA": 2}


@pytest.mark.parametrize(
    ("cells", "separator", "numbers"),
    [
        (["74.6 kg", "n/a", "-3kg", "5 kg", ""], ",", [74.6, np.nan, -3, 5, np.nan]),
        (['"$1,200"', "-$5", "($7)", "$-1"], ",", [1200, -5, -7, -1]),
        (["1.200,50 €", "3 €", "4,5 €"], ";", [1200.5, 3, 4.5]),
        (["21.5 °C", "3 °C"], ",", [21.5, 3]),
        (["20 kg/m2", "30 kg/m2"], ",", [20, 30]),
        (["5%", "n/a", "80.3%"], ",", [0.05, np.nan, 0.803]),
    ],
)
def test_one_unit_throughout_makes_numbers(read, cells, separator, numbers):
    data = read(with_column("amount", cells, separator))
    np.testing.assert_array_equal(data.rows.X[:, 1], numbers)
    assert said(data, "amount", "without the")


@pytest.mark.parametrize(
    "cells", [["1 kg", "2 lb"], ["1 kg", "2"], ["$1", "€2"], ["A1", "A2"], ["1st", "2nd"]]
)
def test_other_cells_with_digits_are_text(read, cells):
    assert len(read(with_column("c", cells * 2)).features) == 3


def test_a_test_set_in_another_unit_is_refused(read):
    with pytest.raises(InputError, match=r"“kg” in table.csv, but the unit “lb” in test.csv"):
        read(with_column("w", ["1 kg", "2 kg"]), with_column("w", ["1 lb", "2 lb"]))


def test_classes_and_chosen_categories_keep_their_unit(read):
    text = "net,x,term\n3G,1.5,36 months\n4G,2.5,60 months\n"
    for label in (None, "term"):
        assert read(text, text, label=label).classes == ("36 months", "60 months")
    assert read(text, label="term", categories=("net",)).features[:2] == ("net = 3G", "net = 4G")


@pytest.mark.parametrize(
    ("name", "cell", "used"),
    [
        ("index", lambda row: row % 2, True),
        ("index", lambda row: row / 7, True),
        ("has_id", lambda row: row % 2, True),
        ("store_id", lambda row: row % 4, True),
        ("index", lambda row: row % 20, False),
        ("patient_id", lambda row: row * 7 % 41, False),
    ],
)
def test_a_name_alone_makes_no_id(read, name, cell, used):
    assert (name in read(with_column(name, map(cell, range(100)))).features) == used


@pytest.mark.parametrize(
    ("name", "training", "test"),
    [
        ("is_train", "TRUE", "FALSE"),
        ("train", "T", "F"),
        ("isTest", 0, 1),
        ("set", "Train", "Test"),
        ("split", 2, 1),
    ],
)
def test_a_split_is_set_aside_and_offered(read, name, training, test):
    text = with_column(name, [test, training, training, test, training])
    assert read(text).features == ("x",) and said(read(text), via("test_where", name, str(test)))
    data = read(text, test_where=(name, str(test).lower()))
    assert (data.rows.X.tolist(), data.test.X.tolist()) == ([[2], [4], [3]], [[0], [1]])
    assert (data.rows.codes.tolist(), data.test.codes.tolist()) == ([1, 0, 0], [0, 1])


def test_a_tests_result_is_no_split(read):
    assert len(read(with_column("test", ["positive", "negative"])).features) == 3
    assert read("x,test\n1.5,0\n2.5,1\n").label == "test"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"test_where": ("c", "w")}, "No row .* “w” .* u, v"),
        ({"test_where": ("class", "a"), "label": "class"}, "two roles"),
        ({"test_where": ("c", "u"), "test": "x,c,class\n1,u,a\n"}, "test set already"),
        ({"cut": 1.0}, "needs a label"),
        ({"cut": 1.0, "label": "c"}, "Only numbers can be cut"),
        ({"cut": 4.0, "label": "x"}, "only one class: x runs from 0 to 4"),
        ({"cut": float("nan"), "label": "x"}, "finite"),
        ({"missing": ("NA",), "not_missing": ("NA",)}, "both missing and not"),
    ],
)
def test_options_that_cannot_be_met_say_why(read, settings, message):
    with pytest.raises(InputError, match=message):
        read(with_column("c", "uvvu"), **settings)


def test_the_three_options_on_the_command_line_and_saved(write, run_json):
    text = "zone,part,price\nNA,a,$9\nEU,a,$10\nNA,a,$11\nEU,a,n/a\nNA,b,$10.5\nEU,b,$2\n"
    flags = ["--label", "price", "--cut", 10, "--not-missing", "NA", "--test-where", "part=b"]
    shown = run_json(write(text), *flags, "--rounds", 1)["data"]
    assert (shown["classes"], shown["rows"], shown["test_rows"]) == (["≤ 10", "> 10"], 3, 2)
    read = ReadSettings(label="price", cut=10.0, not_missing=("NA",), test_where=("part", "b"))
    data = load(from_data(DataSource, to_data(inspect(DataSource(write(text), read=read)).explicit_source())))
    assert data.features == ("zone = EU", "zone = NA")
    assert (data.rows.codes.tolist(), data.test.codes.tolist()) == ([0, 0, 1], [1, 0])


def test_built_in_data_can_be_cut():
    data = load(DataSource("digits", read=ReadSettings(label="digit", cut=4.0)))
    assert data.class_counts() == {"≤ 4": 901, "> 4": 896} and not data.default_positive


@pytest.mark.parametrize(
    ("header", "row", "label", "rival"),
    [
        ("", "{two},{real},{three}", "column 3", "may be column 1"),
        ("sex,size,rings", "{word},{real},{three}", "sex", "may be rings"),
        ("rooms,area,price", "{three},{real},{real}", "rooms", "price is a number to predict"),
        ("age,survived,port", "{real},{two},{word}", "port", "may be survived"),
        ("sex,age,outcome", "{two},{real},{three}", "outcome", None),
        ("a,b,c", "{real},{two},{three}", "c", None),
    ],
)
def test_a_doubtful_label_names_its_rival(read, header, row, label, rival):
    rows = (row.format(two=at % 2, three=at % 3, real=at + 0.5, word="uv"[at % 2]) for at in range(12))
    text = "\n".join([header, *rows])
    data = read(text)
    assert data.label == label
    assert said(data, "Warning", rival) if rival else not said(data, "Warning")
    assert not said(read(text, label=label), "Warning")
