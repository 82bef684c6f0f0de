import io
import pickle

import h5py
import numpy as np
import openpyxl
import pytest
from scipy import sparse
from scipy.io import savemat

from core.data.formats import read_table
from core.data.read_settings import Layout
from core.errors import InputError

X = np.array([[0.5, 0], [1.5, 2], [0, 3.5]])
Y = np.array([1, 0, 1])


def saved(save, *arguments, **named):
    file = io.BytesIO()
    save(file, *arguments, **named)
    return file.getvalue()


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
    "mat": saved(savemat, {"X": X, "y": Y, "note": "made up", "n": 3}),
    "mat 4": saved(savemat, {"X": X, "y": 1.0 * Y}, format="4"),
    "mat, sparse": saved(savemat, {"X": sparse.csc_array(X), "y": Y}, do_compression=True),
    "mat, struct": saved(savemat, {"data": {"X": X, "y": np.array(["yes", "no", "yes"], object)}}),
    "mat, char matrix": saved(savemat, {"X": X, "y": np.array(["yes", "no", "yes"])}),
    "mat, vectors": saved(savemat, {"a": X[:, 0], "b": X[:, 1], "y": Y}),
    "mat 7.3": saved(matlab_73),
    "arff": ARFF + "0.5,0,y\n\n% mid\n1.5, 2, 'n'\n0,3.5,y\n",
    "sparse arff": ARFF + "{0 0.5, 2 y}\n{0 1.5, 1 2}\n{1 3.5, 2 y}\n",
    "libsvm": "# made up\n+1 1:0.5\n-1 1:1.5 2:2 # note\n\n1 2:3.5\n",
    "libsvm from 0": "1 0:0.5\n-1 0:1.5 1:2\n1 1:3.5\n",
    "orange": "k\tu\tn\tv\nn y\tc\ts\tc\nclass\t\tmeta\t\ny\t0.5\tp\t0\nn\t1.5\tq\t2\ny\t0\tr\t3.5\n",
    "orange, as CSV": "u,v,k\ncontinuous,continuous,n y\n,,class\n0.5,0,y\n1.5,2,n\n0,3.5,y\n",
    "orange, no flags": "u\tv\tk\nc\tc\td\n\n0.5\t0\ty\n1.5\t2\tn\n0\t3.5\ty\n",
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


def test_a_raw_table_of_a_matlab_files_vectors(write):
    table = read_table(write(FILES["mat, vectors"]))
    assert (table.names, table.columns[1].numbers.tolist()) == (["a", "b", "y"], [0, 2, 3.5])
