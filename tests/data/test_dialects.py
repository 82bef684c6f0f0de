"""Other programs' formats, and their ways of writing the common ones."""

import gzip
import io
import struct
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import rdata
from scipy.io import savemat

from core.base.errors import InputError
from core.data.read_settings import Layout

pytestmark = pytest.mark.usefixtures("no_child")

FRAME = pd.DataFrame(
    {"dose": [0.1, np.nan, 3.0], "zone": pd.Categorical(["NA", "EU", "EU"]), "class": ["no", "yes", "no"]}
)


def mat(**arrays):
    savemat(file := io.BytesIO(), arrays)
    return file.getvalue()


@pytest.mark.parametrize(
    ("header", "features"),
    [
        ("# of visits,dose,c", ("# of visits", "dose")),
        ("% of votes,dose,c", ("% of votes", "dose")),
        ("# calls,# texts,c", ("# calls", "# texts")),
        ("# a,b,c", ("a", "b")),
    ],
)
def test_a_hash_may_start_a_name(read, header, features):
    assert read(f"{header}\n1.5,2.5,u\n2.5,3.5,v\n").features == features


@pytest.mark.parametrize("separator", [",", ", ", ";", "\t", " "])
def test_single_quotes(read, separator):
    rows = ["'x'|'who'|'class'", "'1.5'|'a, b'|'no'", "'?'|'O''Hara'|'yes'", "2|'?'|'no'", "3|'O'Hara'|'yes'"]
    data = read("\n".join(rows).replace("|", separator))
    assert (data.features, data.classes) == (("x", "who = O'Hara", "who = a, b"), ("no", "yes"))
    np.testing.assert_array_equal(data.rows.X[:, :2], [[1.5, 0], [np.nan, 1], [2, np.nan], [3, 1]])


def test_apostrophes_are_no_quotes(read):
    data = read("x,era,class\n1,'70s,boys'\n2,'80s,girls\n")
    assert (data.features[1:], data.classes) == (("era = '70s", "era = '80s"), ("boys'", "girls"))


def test_spaces_between_numbers_and_a_tab_before_text(read):
    data = read("".join(f'{row}.5   {row % 7}  {row % 2}\t"car {row} b"\n' for row in range(40)))
    assert (data.label, data.rows.X[3].tolist()) == ("column 3", [3.5, 3])
    assert read("1 200\t3 400\ta\n2 500\t1 000\tb\n").rows.X[0].tolist() == [1200, 3400]


@pytest.mark.parametrize(
    "head",
    [
        "mS#code|cD#outcome|C#age|dose",
        "i#code|c#outcome|age|dose",
        "code|outcome|age|dose\n|||\nmeta|class||",
    ],
)
@pytest.mark.parametrize("separator", "\t,")
def test_oranges_shorter_headers(read, head, separator):
    data = read(f"{head}\nk0|yes|62|1\nk1|no|21|2\n".replace("|", separator))
    assert (data.label, data.features, data.rows.X.tolist()) == (
        "outcome",
        ("age", "dose"),
        [[62, 1], [21, 2]],
    )


def test_names_as_the_file_writes_them_still_find_their_columns(read):
    assert read("mS#code,cD#outcome,C#age\nk,yes,6\nk,no,2\n", label="cD#outcome").label == "outcome"
    assert read("# of visits,b,c\n1,2,u\n2,3,v\n", ignore=("of visits",)).features == ("b",)


def test_arff_values_are_as_declared(read):
    values = r"A,a,'?','caf\351','\101\u00df'"
    rows = "".join(f"{value},{place % 2}\n" for place, value in enumerate([*values.split(","), "?"]))
    data = read(f"@relation r\n@attribute g {{{values}}}\n@attribute class {{0,1}}\n@data\n{rows}")
    assert data.features == ("g = ?", "g = A", "g = Aß", "g = a", "g = café")
    assert data.rows.X[:5].argmax(axis=1).tolist() == [1, 3, 0, 4, 2] and np.isnan(data.rows.X[5]).all()


@pytest.mark.parametrize(
    ("names", "part", "label"),
    [
        ("X Xval yval", "Xval", "yval"),
        ("X Xtest ytest", "Xtest", "ytest"),
        ("Xval yval X y", "X", "y"),
        ("data val_data val_labels", "val_data", "val_labels"),
        ("X1 X2 y2", "X2", "y2"),
        ("X yval", None, None),
    ],
)
def test_names_pair_a_matrix_with_its_labels(read, names, part, label):
    random = np.random.default_rng(0)
    arrays = {
        name: np.arange(6) % 2 if "y" in name or "label" in name else random.random((6, 2))
        for name in names.split()
    }
    if part is None:
        with pytest.raises(InputError, match="Which column"):
            read(mat(**arrays))
    else:
        data = read(mat(**arrays))
        assert (data.label, data.rows.X.tolist()) == (label, arrays[part].tolist())


def test_a_pairing_against_the_names_can_be_asked_for(read):
    file = mat(X=np.eye(4, 2), Xval=np.ones((4, 2)), yval=np.arange(4) % 2)
    assert read(file, layout=Layout(part="X"), label="yval").rows.X.tolist() == np.eye(4, 2).tolist()


def test_big_endian_mat_version_4(read):
    def variable(name, array):
        return struct.pack(">5i", 1000, *array.shape, 0, 2) + name + b"\0" + array.astype(">f8").tobytes("F")

    X = np.arange(8).reshape(4, 2) / 3
    data = read(variable(b"X", X) + variable(b"y", np.array([[0], [1], [1], [0]])))
    assert (data.rows.X.tolist(), data.rows.codes.tolist()) == (X.tolist(), [0, 1, 1, 0])


@pytest.mark.parametrize("name", ["trial.rda", "trial.dta"])
def test_files_that_r_and_stata_wrote(read, name):
    content = (Path(__file__).parent / "cases" / name).read_bytes()
    data = read(content)
    assert (data.label, data.rows.X.shape, data.rows.X[0].tolist()) == ("outcome", (40, 2), [62, 4.9])
    with pytest.raises(InputError, match="damaged"):
        read((gzip.decompress(content) if name.endswith("rda") else content)[:300])


@pytest.mark.parametrize(
    "save",
    [
        lambda path: rdata.write_rds(path, FRAME),
        lambda path: rdata.write_rds(path, FRAME, file_format="ascii", compression=None),
        lambda path: rdata.write_rda(path, {"small": FRAME[:1], "all": {"inner": FRAME}}, compression="xz"),
        lambda path: FRAME.to_stata(path, write_index=False, version=118),
    ],
)
@pytest.mark.filterwarnings("ignore::pandas.errors.InvalidColumnName")
def test_data_frames(read, tmp_path, save):
    save(tmp_path / "saved")
    data = read((tmp_path / "saved").read_bytes(), label="3")
    assert (data.features, data.classes) == (("dose", "zone = EU", "zone = NA"), ("no", "yes"))
    np.testing.assert_array_equal(data.rows.X, [[0.1, 0, 1], [np.nan, 1, 0], [3, 1, 0]])


def test_an_r_matrix_and_its_labels(read, tmp_path):
    X = np.arange(8).reshape(4, 2) / 3
    rdata.write_rda(tmp_path / "saved", {"x": X, "y": pd.Categorical(list("abba"))})
    data = read((tmp_path / "saved").read_bytes())
    assert (data.rows.X.tolist(), data.rows.codes.tolist()) == (X.tolist(), [0, 1, 1, 0])


@pytest.mark.parametrize(("start", "kind"), [(b"PAR1\x15\x04", "Parquet"), (b"$FL2@(#) IBM SPSS", "SPSS")])
def test_formats_that_are_not_read_are_named(read, start, kind):
    with pytest.raises(InputError, match=f"{kind} file.*CSV"):
        read(start + bytes(200))
    assert read("PAR1,class\n1,a\n2,b\n").features == ("PAR1",)


@pytest.mark.parametrize("form", ["{!r}", "{:.18e}", "{:.3e}", "{:.11f}", "{:.25f}"])
@pytest.mark.parametrize("marks", [".,", ",;"])
def test_text_gives_the_nearest_float(read, form, marks):
    random = np.random.default_rng(0)
    values = random.normal(size=300) * 10.0 ** random.integers(-30, 3, 300)
    cells = [form.format(value) for value in values.tolist()]
    text = "".join(f"{cell.replace('.', marks[0])}{marks[1]}{row % 2}\n" for row, cell in enumerate(cells))
    assert read(text).rows.X[:, 0].tolist() == list(map(float, cells))
