import re

import numpy as np
import pytest

from core.base.errors import InputError
from core.data.load import files_of, load, with_files
from core.data.read_settings import ReadSettings
from core.data.source import DataSource

ROWS = 40
CELLS = {
    "real": lambda row: row * 7 % 13 + 0.5,
    "few": lambda row: row % 3,
    "text": lambda row: "ab"[row % 2],
    "count": lambda row: row + 1,
    "scattered": lambda row: row * 7919 % 1009,
    "prose": lambda row: f"remark {row}",
    "sorted": lambda row: "ab"[row >= 20],
}


def table(kinds, header=None, rows=ROWS):
    body = [",".join(str(CELLS[kind](row)) for kind in kinds.split()) for row in range(rows)]
    return "\n".join([header, *body] if header else body)


@pytest.mark.parametrize(
    ("kinds", "header", "label"),
    [
        ("few real", None, "column 1"),
        ("real few", None, "column 2"),
        ("few real few", None, "column 3"),
        ("text real few", None, "column 1"),
        ("few real text", None, "column 3"),
        ("count text real", None, "column 2"),
        ("few few text", "a,Target,c", "Target"),
        ("few few real", "y,b,c", "y"),
        ("few few text", "x,y,label", "label"),
        ("real real few", "x,y,c", "c"),
        ("text real few prose", "a,b,c,d", "a"),
    ],
)
def test_the_label(read, kinds, header, label):
    assert read(table(kinds, header)).label == label


@pytest.mark.parametrize(
    ("kinds", "header"),
    [
        ("text real text", None),
        ("few text few", None),
        ("real few real", None),
        ("few few real", "class,target,c"),
        ("few real real", "sex,age,target"),
    ],
)
def test_doubt_is_a_question(read, kinds, header):
    with pytest.raises(InputError, match=r"Which column.*Candidates"):
        read(table(kinds, header))


@pytest.mark.parametrize(
    ("kinds", "header", "rows", "aside"),
    [
        ("count real text", None, 31, True),
        ("count real text", None, 30, False),
        ("count real text", "n,b,c", 40, True),
        ("scattered real text", None, 40, True),
        ("scattered real text", "area,b,c", 40, False),
        ("few real text", "PassengerId,b,c", 6, True),
        ("few real text", "patient_id,b,c", 6, True),
        ("few real text", "acid,b,c", 6, False),
        ("few real text", "body mass index,b,c", 6, False),
        ("real real text", "NO,b,c", 6, False),
        ("prose real text", "a,b,class", 31, True),
        ("prose real text", "a,b,class", 30, False),
    ],
)
def test_what_is_set_aside_is_said(read, kinds, header, rows, aside):
    data = read(table(kinds, header, rows))
    assert (len(data.features) == 1) == aside
    assert any(note.startswith("Set aside") for note in data.notes) == aside


def test_an_id_that_gives_the_label_away_is_pointed_out(read):
    data = read(table("real count sorted", "a,ticket,class"))
    assert any("ticket looks like an ID" in note for note in data.notes)
    assert not any("ID" in note for note in read(table("real count text", "a,ticket,class")).notes)


@pytest.mark.parametrize("form", ["({})", "{}.5D+00"])
def test_amounts_that_are_not_read_as_numbers_are_pointed_out(read, form):
    data = read("x,cost,class\n" + "".join(f"1.5,{form.format(row)},{row % 2}\n" for row in range(20)))
    assert any(note.startswith("Warning: cost is not read as numbers") for note in data.notes)


@pytest.mark.parametrize(
    "text", ["x,share,class\n1,80.3%,a\n2,,b\n3,-5%,b", "x;share;class\n1;80,3\xa0%;a\n2;;b\n3;-5 %;b"]
)
def test_percentages_are_numbers(read, text):
    assert str(read(text).rows.X[:, 1].tolist()) == "[0.803, nan, -0.05]"


def test_percentages_beside_plain_numbers_are_pointed_out(read):
    data = read("x,share,class\n" + "".join(f"1.5,{row}{'%' * (row > 0)},{row % 2}\n" for row in range(20)))
    assert any(note.startswith("Warning: share is not read as numbers") for note in data.notes)


def test_a_lone_class_and_a_column_of_mostly_numbers_are_pointed_out(read):
    notes = read(table("real text", "x,class") + "\n1.5,b # odd" + "\nlow,a" * 6).notes
    assert any("only one row has the label “b # odd”" in note for note in notes)
    assert any("x is not read as numbers, because of cells like “low”" in note for note in notes)


@pytest.mark.parametrize("share", [0.25, 0.75])
def test_numbers_among_many_unknown_gaps_are_pointed_out(read, share):
    rows = (f"{'lost' if row % 4 < 4 * share else row + 0.5},1.5,{row % 2}\n" for row in range(100))
    text = "x,z,class\n" + "".join(rows)
    assert any("x is not read as numbers, because of cells like “lost”" in note for note in read(text).notes)
    assert not any("Warning" in note for note in read(text, ignore=("x",)).notes)


@pytest.mark.parametrize(
    ("rows", "warning"),
    [
        ("7;1.250;a\n8;980;b\n", "point in “1.250”.*thousands"),
        ("7;1.250;a\n8;0.980;b\n", ""),
        ("7;1;a\n# 8;2;a\n9;3;b\n", "line 3 .* comment"),
        ("7;1;a\n# checked; fine; Ann\n9;3;b\n", ""),
        ('7;p;a\n8;";b\n9;";b\n', "quotation mark in line 3 .* joins"),
        ('7;p;a\n8;"two\nlines";b\n\n9;p;b\n', ""),
    ],
)
def test_what_can_be_read_in_two_ways_is_pointed_out(read, rows, warning):
    said = [note for note in read(f"x;z;class\n{rows}").notes if note.startswith("Warning")]
    assert len(said) == bool(warning) and all(re.search(warning, note) for note in said)


def test_every_role_can_be_overruled(read):
    text = table("count few real text", "id,b,c,class")
    data = read(text, label="b", numbers=("id",), ignore=("3",))
    assert (data.label, data.features) == ("b", ("id", "class = a", "class = b"))
    assert read(text, categories=("B",)).features == ("b = 0", "b = 1", "b = 2", "c")


def test_missing_values(read):
    data = read("x,c,y\n?,None,a\nNA,,b\nNaN,u,a\n,NA,b\n-9,u,a\n1,u,\n2,u,?\n", missing=("-9",))
    assert data.features == ("x", "c = None", "c = u")
    assert np.isnan(data.rows.X).tolist() == [[1, 0, 0], [1, 1, 1], [1, 0, 0], [1, 1, 1], [1, 0, 0]]
    assert "Left out 2 rows of table.csv without a label." in data.notes


def test_classes_have_one_spelling_unless_asked(read):
    assert read("x,y\n1,6.0000\n2,6\n3,+10\n").classes == ("6", "10")
    assert read("x,y\n1,TRUE\n2,FALSE\n3,TRUE\n4,true\n").classes == ("FALSE", "TRUE")
    assert read("x,y\n1,a\n2,A\n3,b\n", keep_spelling=True).classes == ("A", "a", "b")


def test_a_test_set_is_encoded_by_name(read):
    data = read("x,c,y\n1,red,no\n2,tan,yes\n", "Y,more,c,x\nYes.,0,tan,5\nno,0,new,6\nno,0,,7\n")
    np.testing.assert_array_equal(data.test.X, [[5, 0, 1], [6, 0, 0], [7, np.nan, np.nan]])
    assert data.test.codes.tolist() == [1, 0, 0]


@pytest.mark.parametrize(
    "labels",
    ["b b\na a\nb b\n", "kind\nb b\na a\nb b\n", "b b,a a,b b\n", "1 0 1\n", "id,kind\n7,y\n8,x\n9,y\n"],
)
def test_labels_in_a_file_of_their_own(read, labels):
    data = read("id,u\n7,0.5\n8,1.5\n9,2.5\n", labels=labels)
    assert (data.features, data.rows.codes.tolist()) == (("u",), [1, 0, 1])


def test_a_missing_label_keeps_the_files_in_step(read):
    data = read("0.5,1\n1.5,1\n2.5,1\n3.5,1\n", labels="1\n?\n0\n1\n")
    assert (data.rows.X[:, 0].tolist(), data.rows.codes.tolist()) == ([0.5, 2.5, 3.5], [1, 0, 1])


def test_the_labels_tell_that_examples_are_in_columns(read):
    assert read("1.5 2 3\n4.5 5 6\n", labels="0\n1\n0\n").rows.X.tolist() == [[1.5, 4.5], [2, 5], [3, 6]]


def test_test_labels_in_their_own_file_take_the_place_of_a_first_column(write):
    train, test = write("a,0.5,2.5\nb,1.5,3.5\na,1.5,3.5\n"), write("7.5,8.5\n9.5,10.5\n", "t")
    data = load(DataSource(train, test_file=test, test_labels_file=write("b,a\n", "l")))
    assert (data.test.X.tolist(), data.test.codes.tolist()) == ([[7.5, 8.5], [9.5, 10.5]], [1, 0])


def test_a_numeric_target(read):
    data = read("x,t\n1,0.5\n2,?\n3,2.5\n", "t,x\n9,8\n", target="t")
    assert (data.target, data.classes, data.class_counts()) == ("t", (), {})
    assert (data.rows.target.tolist(), data.test.target.tolist()) == ([0.5, 2.5], [9])


def test_built_in_data_takes_roles_too():
    data = load(DataSource("bupa", read=ReadSettings(target="drinks", ignore=("selector",))))
    np.testing.assert_array_equal(np.c_[data.rows.X, data.rows.target], load(DataSource("bupa")).rows.X)
    votes = load(DataSource("house-votes", read=ReadSettings(ignore=("1",))))
    assert len(votes.indicators) == len(votes.features) == 31
    assert votes.credit


def test_declared_images(write):
    path = write("1,2,3,4,5,6,a\n6,5,4,3,2,1,b\n")
    data = load(DataSource(path, image_shape=(2, 3), pixels_by_column=True))
    assert data.picture(data.rows.X[0]).tolist() == [[1, 3, 5], [2, 4, 6]]
    with pytest.raises(InputError, match=r"need 4 features, but table.csv has 6"):
        load(DataSource(path, image_shape=(2, 2)))


def test_the_paths_that_a_source_names():
    source = DataSource("d/ring", labels_file="d/l", test_file="d/t")
    assert files_of(source) == ("d/ring", "d/l", "d/t")
    assert files_of(with_files(source, lambda path: path[2:])) == ("./ring", "l", "t")
    assert files_of(DataSource("ring")) == ()


def test_each_guess_has_a_flag_and_what_was_assumed_is_printed(write, cli, run_json):
    path = write("junk\nш|b|y\n0|0|0\n1,234|5|1\n2,345|6|2\n".encode("cp1251"))
    flags = ["--separator", "|", "--decimal", ",", "--header", 2, "--first-row", 4, "--encoding", "cp1251"]
    result = run_json(path, *flags, "--ignore", "b", "--examples-in", "rows")
    assert result["data"]["features"] == ["ш"]
    assert result["rounds"][0]["threshold"] == pytest.approx((1.234 + 2.345) / 2)
    assert "cp1251, separated by bars, decimal comma, names in line 2" in cli("run", path, *flags)[2]
