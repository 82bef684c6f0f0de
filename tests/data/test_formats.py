import io
import pickle
import re
import struct
import zipfile

import h5py
import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.io import savemat

from core.base.errors import InputError
from core.data.formats import read_table, table_in
from core.data.formats.content import Content
from core.data.read_settings import Layout

X = np.array([[0.5, 0], [1.5, 2], [0, 3.5]])
Y = np.array([1, 0, 1])


def saved(save, *arguments, **named):
    file = io.BytesIO()
    save(file, *arguments, **named)
    return file.getvalue()


def zipped(**members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def sheets(**rows):
    """Those whose names start with "hidden" are."""
    book = openpyxl.Workbook(write_only=True)
    for name in rows:
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name.startswith("hidden") else "visible"
        for row in rows[name]:
            sheet.append(row)
    book.active = len(rows) - 1
    return saved(book.save)


def matlab_object():
    """A variable of class 17, as which version 7 stores a categorical or a table."""

    def element(kind, data):
        return struct.pack("<II", kind, len(data)) + data + bytes(-len(data) % 8)

    texts = b"".join(element(1, each) for each in (b"kind", b"MCOS", b"categorical"))
    return element(14, element(6, struct.pack("<II", 17, 0)) + texts + saved(savemat, {"m": 1})[128:])


def matlab_73(file):
    with h5py.File(file, "w", userblock_size=512) as root:
        matrix = sparse.csc_array(X)
        root.create_group("X").attrs["MATLAB_sparse"] = 3
        root["X/data"], root["X/ir"], root["X/jc"] = matrix.data, matrix.indices, matrix.indptr
        words = [
            root.create_dataset(f"#refs#/{at}", data=np.uint16([[ord(c)] for c in w]))
            for at, w in enumerate(["yes", "no"])
        ]
        for word in words:
            word.attrs["MATLAB_class"] = np.bytes_("char")
        root.create_dataset("kind", data=[[words[at].ref for at in (0, 1, 0)]], dtype=h5py.ref_dtype)
    file.seek(0)
    file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")


ARFF = "% note\n@RELATION a b\n@attribute\t'u v' integer\n@attribute w real % cm\n@attribute c{n,y}\n@data\n"
FILES = {
    "npy": saved(np.save, np.c_[X, Y]),
    "npy with fields": saved(np.save, np.rec.fromarrays([*X.T, [b"y", b"n", b"y"]], names="a,b,c")),
    "npz": saved(np.savez_compressed, X=X, y=Y),
    "npz, in columns": saved(np.savez, X=X.T, names=["u", "v"], kind=["y", "n", "y"]),
    "npz, sparse": saved(sparse.save_npz, sparse.csr_array(np.c_[X, Y])),
    "npz, zipped on a Mac": zipped(**{"X.npy": saved(np.save, np.c_[X, Y]), "__MACOSX/._X.npy": "\0\5"}),
    "npz, examples to predict": saved(np.savez, X=X, y=Y, Xtest=X),
    "mat": saved(savemat, {"X": X, "y": Y, "note": "made up", "n": 3}),
    "mat 4": saved(savemat, {"X": X, "y": 1.0 * Y}, format="4"),
    "mat, sparse": saved(savemat, {"X": sparse.csc_array(X), "y": Y}, do_compression=True),
    "mat, struct": saved(savemat, {"data": {"X": X, "y": np.array(["yes", "no", "yes"], object)}}),
    "mat, char matrix": saved(savemat, {"X": X, "y": np.array(["yes", "no", "yes"])}),
    "mat, vectors": saved(savemat, {"a": X[:, 0], "b": X[:, 1], "y": Y}),
    "mat 7.3": saved(matlab_73),
    "arff": ARFF + "0.5,0,y\n\n% mid\n1.5, 2, 'n'\n0,3.5,y\n",
    "arff with blanks": ARFF.replace("n,y", "n 'y'") + "0.5\t0\ty\n1.5 2  'n'\n0,3.5,y,\n",
    "arff with weights": ARFF + "0.5,0,y,{2}\n{0 1.5, 1 2}, {0.5}\n0,3.5,y\n",
    "sparse arff": ARFF + "{0 0.5, 2 y}\n{0 1.5, 1 2}\n{1 3.5, 2 y}\n",
    "libsvm": "# made up\n+1 1:0.5\n-1 1:1.5 2:2 # note\n\n1 2:3.5\n",
    "libsvm from 0": "1 0:0.5\n-1 0:1.5 1:2\n1 1:3.5\n",
    "orange": "k\tu\tn\tv\nn y\tc\ts\tc\nclass\t\tmeta\t\ny\t0.5\tp\t0\nn\t1.5\tq\t2\ny\t0\tr\t3.5\n",
    "orange, as CSV": "u,v,k\ncontinuous,continuous,n y\n,,class\n0.5,0,y\n1.5,2,n\n0,3.5,y\n",
    "orange, no flags": "u\tv\tk\nc\tc\td\n\n0.5\t0\ty\n1.5\t2\tn\n0\t3.5\ty\n",
    "sheet from Orange": sheets(
        data=[
            ["k", "u", "v", "n"],
            ["n y", "continuous", "continuous", "discrete"],
            ["class", None, None, "meta"],
            *(["ny"[label], *row, "pq"[label]] for row, label in zip(X.tolist(), Y, strict=True)),
        ]
    ),
    "sheet after a hidden one": sheets(hidden=np.c_[X + 1, Y].tolist(), data=np.c_[X, Y].tolist()),
}


@pytest.mark.usefixtures("no_child")
class TestInThisProcess:
    @pytest.mark.parametrize("format", FILES)
    def test_every_format_gives_the_same_examples(self, read, format):
        data = read(FILES[format])
        assert (data.rows.X.tolist(), data.rows.codes.tolist()) == (X.tolist(), Y.tolist())

    def test_arrays_of_images_with_their_test_set(self, read):
        images = np.arange(30, dtype=np.uint8).reshape(5, 2, 3)
        data = read(saved(np.savez, x_test=images[:3], y_test=Y, x_train=images[3:], y_train=Y[:2]))
        assert (data.label, data.test.codes.tolist()) == ("y_train", Y.tolist())
        assert data.picture(data.rows.X[1]).tolist() == images[4].tolist()

    def test_a_variable_can_be_chosen_and_two_possible_labels_are_a_question(self, read):
        file = saved(savemat, {"big": np.c_[X, X], "small": X, "sex": 1 - Y, "sick": Y})
        with pytest.raises(InputError, match=r"Candidates: sex .* sick"):
            read(file)
        assert read(file, label="sick", layout=Layout(part="small")).rows.X.tolist() == X.tolist()

    @pytest.mark.parametrize(
        ("content", "unused"),
        [
            (saved(np.savez, X=np.c_[X, Y], y=Y[:2], n=3), "y"),
            (saved(savemat, {"X": np.c_[X, Y], "Y": np.eye(2)[Y]}), "Y"),
            (saved(savemat, {"X": np.c_[X, Y], "cells": np.array([X[0], Y], object)}), "cells"),
            (saved(savemat, {"X": np.c_[X, Y]}) + matlab_object(), "(a MATLAB object|kind)"),
            (FILES["npz, examples to predict"], "Xtest"),
            (FILES["npz, in columns"], ""),
            (saved(np.savez, X=X, y=Y, Xtest=X, ytest=Y), ""),
        ],
        ids=lambda value: value if isinstance(value, str) else "",
    )
    def test_variables_that_are_not_used_are_named(self, read, content, unused):
        said = "".join(note for note in read(content).notes if note.startswith("Not used"))
        assert re.fullmatch(unused and f"Not used from table.csv: {unused}.", said)

    @pytest.mark.parametrize("values", [("EU", "NA"), ("1.1", "1.10")])
    def test_the_values_that_an_arff_file_lists_stay_apart(self, read, values):
        data = read(ARFF.replace("n,y", ",".join(values)) + "1,2,{}\n3,4,{}\n5,6,?\n".format(*values))
        assert data.class_counts() == dict.fromkeys(values, 1)

    def test_arff_weights_are_not_dropped_in_silence(self, read):
        for name, warnings in (("arff with weights", 1), ("sparse arff", 0)):
            assert sum("weights" in note for note in read(FILES[name]).notes) == warnings

    def test_oranges_own_spellings_of_a_gap(self, read):
        data = read(FILES["orange"].replace("0.5", "~").replace("3.5", "."))
        assert np.isnan(data.rows.X).tolist() == [[1, 0], [0, 0], [0, 1]]

    def test_a_libsvm_test_set_may_lack_the_last_features(self, read):
        assert read(FILES["libsvm"], "1 1:7\n").test.X.tolist() == [[7, 0]]

    @pytest.mark.parametrize("save", [np.save, np.savez, lambda file, array: pickle.dump(array, file)])
    def test_nothing_is_unpickled(self, read, tmp_path, save):
        class Trap:
            def __reduce__(self):
                return open, (str(tmp_path / "sprung"), "w")

        with pytest.raises(InputError, match=r"pickled|binary"):
            read(saved(save, np.array([Trap(), Trap()])))
        assert not (tmp_path / "sprung").exists()

    def test_a_sheets_faults_are_placed_by_its_own_rows(self, read):
        book = openpyxl.Workbook()
        for row in range(20):
            book.active.cell(row + 4, 2, "oops" if row == 15 else row + 0.5)
            book.active.cell(row + 4, 3, bool(row % 2))
        with pytest.raises(InputError, match=r"row 19 .*oops"):
            read(saved(book.save))
        assert read(saved(book.save), missing=("oops",)).classes == ("FALSE", "TRUE")


@given(
    st.lists(st.text("ab ,'\"%{}\\", min_size=1, max_size=4), min_size=1, max_size=4),
    st.sampled_from([",", " , ", "\t"]),
)
def test_quoted_arff_values_are_read_back(values, separator):
    values = [f"<{' '.join(each.split())}>" for each in values]
    quoted = ["'" + re.sub(r"['\\]", r"\\\g<0>", each) + "'" for each in values]
    header = "".join(f"@attribute a{at} {{{separator.join(quoted)}}}\n" for at in range(len(values)))
    text = f"{header}@data\n{separator.join(quoted)} % it's done\n"
    assert [each.cell(0) for each in table_in(Content("t", text.encode()), Layout()).columns] == values


def test_a_raw_table_of_a_matlab_files_vectors(write):
    table = read_table(write(FILES["mat, vectors"]))
    assert (table.names, table.columns[1].numbers.tolist()) == (["a", "b", "y"], [0, 2, 3.5])
