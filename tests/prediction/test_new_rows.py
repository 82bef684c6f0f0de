from pathlib import Path

import pandas as pd
import pytest


def written(text, name="new.csv", encoding="utf-8"):
    Path(name).write_text(text, encoding)
    return name


@pytest.mark.parametrize(
    "form", [{}, {"sep": ";", "decimal": ","}, {"sep": "\t", "encoding": "utf-16"}, {"header": False}]
)
def test_columns_match_in_any_order_and_layout(people, train, predict, form):
    train()
    expected, _ = predict("train.csv")
    rows = people.drop(columns="rich") if "header" in form else people[["size", "town", "id", "age"]]
    rows.to_csv("new.csv", index=False, **form)
    table, _ = predict("new.csv")
    assert list(table.p_1) == list(expected.p_1)
    assert "header" in form or list(table.columns[:4]) == list(rows.columns)
    assert "header" in form or list(table["size"]) == list(people["size"])


def test_a_lost_column_is_named(train, cli):
    train()
    status, out, err = cli("predict", "model.json", written("years,town,size\n3,Oslo,1\n"))
    assert (status, out) == (2, "") and "needs: age. It has instead: years." in err


def test_a_word_among_numbers_is_named_and_can_be_called_missing(train, cli, predict):
    train()
    file = written("age,town,size\n3,Oslo,1\nold,Oslo,1\n,Oslo,1\n")
    assert "line 3 of new.csv has “old”" in cli("predict", "model.json", file)[2]
    table, _ = predict(file, "--missing", "old")
    assert table.p_1[1] == table.p_1[2]


def test_no_row_is_dropped_and_odd_ones_are_counted(train, predict):
    train()
    table, notes = predict(
        written("age,town,size\n30,Bern,1\n,,\n\n30,Bern,1\n30,ROME,1\n30,Rome,1\n?,,NA\n")
    )
    assert len(table) == 6 and table.p_1[3] == table.p_1[4] and table.p_1[1] == table.p_1[5]
    assert "town has values that training never saw, in 2 rows: “Bern” (2)" in notes
    assert "age (2 rows), town (2 rows), size (2 rows)" in notes


def test_own_cells_stay_as_written_and_text_stays_text(train, predict):
    train()
    cells = ["007", "12345678901234567891", "=1+1", '"a, ""b""\nc"', "1.50", "-1e3", "NA"]
    lines = "".join(f",{each},3,Oslo,-1,x\n" for each in cells)
    table, notes = predict(written(f",@code,age,town,size,prediction\n{lines}"), dtype=str, na_filter=False)
    assert list(table["'@code"]) == [*cells[:2], "'=1+1", 'a, "b"\nc', *cells[4:]]
    assert set(table["prediction (input)"]) == {"x"} and "prediction (input)" in notes


def test_the_training_files_conventions_hold(people, cli, predict):
    rows = [f"{'NA' if n % 2 else 'Юг'};{n * 250},5;{n} kg;{'ab'[n > 8]}" for n in range(20)]
    file = written("\n".join(["край;mass;load;y", *rows, "NA;-9;3 kg;b"]), "old.csv", "cp1251")
    reading = "--encoding", "cp1251", "--missing=-9", "--not-missing", "NA", "--label", "y"
    assert cli("run", file, *reading, "--algorithm", "gradient", "--save-model", "model.json")[0] == 0
    table, notes = predict(written("край;mass;load\nNA;4.000;16 kg\nЮг;-9;1 kg\n", encoding="cp1251"))
    assert table.mass[0] == 4000 and table.prediction[0] == "b"
    assert "never saw" not in notes and "allows for: mass (1 row)." in notes
    other_unit = written("край;mass;load\nNA;4;16 lb\n")
    assert "“lb”" in cli("predict", "model.json", other_unit)[2]


def test_one_row_of_words(people, cli, predict):
    people[["town", "band"]].to_csv("words.csv", index=False)
    people[["town", "band"]].to_csv("bare.csv", index=False, header=False)
    for file, header, new in (("words.csv", 1, "town\nRome\n"), ("bare.csv", "none", "Rome\n")):
        assert cli("run", file, "--header", header, "--label", 2, "--save-model", "model.json")[0] == 0
        assert len(predict(written(new))[0]) == 1


@pytest.mark.parametrize("label", [None, "?"])
def test_a_test_file_without_labels_is_predicted(people, train, predict, label):
    rows = people.assign(rich=label) if label else people.drop(columns="rich")
    rows.to_csv("test.csv", index=False)
    train("rich", "--test", "test.csv", "--out", "results")
    pd.testing.assert_frame_equal(pd.read_csv("results/predictions.csv"), predict("test.csv")[0])


def test_the_threshold_is_kept(train, predict):
    train("rich", "--threshold", 0.9)
    table, _ = predict("train.csv")
    assert list(table.prediction) == list(table.p_1 > 0.9) != list(table.p_1 > 0.5)
