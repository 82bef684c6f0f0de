import bz2
import gzip
import io
import subprocess
import sys
from functools import partial

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from scipy import sparse
from scipy.io import savemat

from core.base.errors import InputError
from core.data.formats import delimited_body
from core.data.load import load
from core.data.read_settings import DECIMAL_MARKS, EXAMPLES_IN, SEPARATORS, Layout
from core.data.source import DataSource
from core.evaluation.counts_file import read_counts
from core.process.progress import Cancelled, watched_by
from tests.data.test_formats import ARFF, FILES, saved, zipped
from tests.data.test_saved_forms import FORMS, FRAME

GOOD = ["x,z,kind", *(f"{row}.5,{row % 7},{'ab'[row % 2]}" for row in range(700))]


def with_line(number, line, lines=GOOD):
    return "\n".join([*lines[: number - 1], line, *lines[number:]])


@pytest.mark.parametrize("number", [2, 9, 650, 701])
@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("1.5,a", "line {} has 2 cells"),
        ("1.5,2", "line {} has 2 cells"),
        ("1.5,2,a,7", "line {} has 4 cells"),
        ("1.5,2,a,7,8,9", "line {} has 6 cells"),
        ("oops,2,a", "x holds numbers, but line {} .*oops"),
        ("1.5,high,a", "z holds numbers, but line {} .*high"),
        ('"1,5",2,a', "line {} .*decimal mark"),
        ("inf,2,a", "x has an infinite value in line {} "),
        ('1.5,2,"a', "line {} .*quotation mark"),
    ],
)
def test_a_bad_line_is_named(read, number, line, message):
    with pytest.raises(InputError, match=message.format(number)):
        read(with_line(number, line))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (" \n\n", "is empty"),
        ("x,y,class\n", "no rows of data"),
        (bytes(range(256)) * 4, "binary"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", "binary"),
        (gzip.compress("\n".join(GOOD).encode())[:-20], "incomplete gzip"),
        (FORMS["bzip2"][:-20], "incomplete bzip2"),
        (FORMS["xz"][:-20], "incomplete xz"),
        (FORMS["zipped on a Mac"][:-30], "incomplete zip"),
        (FRAME.to_json(orient="records", lines=True), "is JSON"),
        (FRAME.to_json(orient="values").replace("],", "],\n"), "is JSON"),
        ("[1, 0, 1]\n", "list in brackets"),
        (FRAME.to_html(), "web page"),
        ("{\\rtf1\\ansi\n1,a\\\n2,b}", "rich text"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:4d\nsize 12\n", "Git LFS"),
        ("# Created by Octave" + "\n# name: X\n# type: matrix\n 1.5 1\n 2.5 0\n" * 2, "save -v7"),
        (with_line(1, "oops,1,a"), "line 1 .*oops"),
        (with_line(1, "1.5,1"), "line 1 has 2 cells"),
        (with_line(1, "x,z,w,kind"), "4 names, but line 2 has 3"),
        (with_line(9, "1.5,2", [GOOD[0], '0.5,1,"a\nb"', "", "# note", *GOOD[1:]]), "line 10 has 2 cells"),
        ("1.5 2 a\n2.5 3 b\n3.5 4\n4.5 5 a\n", "line 3 has 2 cells"),
        ("x\ty\n1,234\ta\n2,345\tb\n", "line 2 .*decimals or thousands"),
        ("x,class\n1.5,a\n2.5,a\n", "class has only one class"),
        (ARFF + "1,2,y\n1,2\n", "line 8 does not have one value"),
        (ARFF + "1,x,y\n1,2,n\n", "w holds numbers, but line 7 .*“x”"),
        (ARFF + "1,2,maybe\n", "line 7 has “maybe”, which c does not list"),
        (ARFF + "{3 1}\n", "line 7 is not a list of an attribute's number"),
        ("@relation r\n@attribute a relational\n@data\n", "line 2 is neither"),
        ("1 1:2\n-1 1:3\n1 2:x\n1 1:1\n", "line 3 is not a label followed"),
        ("1 1:2\n-1 2:3 1:1\n", "line 2 .*rising"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_bad_file_names_its_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"label": "x"}, "700 different values"),
        ({"label": "nope"}, "no column “nope”.*x, z, kind"),
        ({"label": "z", "ignore": ("2",)}, "two roles"),
        ({"target": "kind"}, "kind holds numbers, but line 2"),
        ({"test": "x,w,kind\n1,2,a\n"}, "lacks columns .*: z. It has instead: w"),
        ({"test": "1,a\n2,b\n"}, "has 2 columns, but table.csv has 3"),
        ({"test": "x,z,kind\n1,2,a\n1,2,c\n"}, "“c” in line 3 of test.csv matches no class"),
        ({"test": "x,z,kind\n1,2,a\n1,w,b\n2,3,a\n"}, "line 3 of test.csv has “w”"),
        ({"labels": "1\n0\n"}, "2 labels, but table.csv has 700 rows"),
        ({"layout": Layout(encoding="klingon")}, "no encoding"),
        ({"layout": Layout(header=900)}, "no names on line 900"),
    ],
)
def test_a_bad_choice_names_its_cause(read, options, message):
    with pytest.raises(InputError, match=message):
        read("\n".join(GOOD), **options)


@pytest.mark.parametrize("line", ["1.5,2,a,7", "1.5,2"])
def test_a_ragged_line_that_starts_a_block(read, monkeypatch, line):
    monkeypatch.setattr(delimited_body, "_BLOCK_CELLS", 3 * 600)
    assert read("\n".join(GOOD)).rows.X[:, 0].tolist() == [row + 0.5 for row in range(700)]
    with pytest.raises(InputError, match="line 602"):
        read(with_line(602, line))


def test_labels_in_another_order_are_refused(read):
    with pytest.raises(InputError, match="different orders"):
        read("id,u\n7,0.5\n8,1.5\n", labels="id,kind\n8,y\n7,x\n")


def test_paths_that_are_no_table(cli, tmp_path, write):
    archive = write(zipped(**{"iris.data": "1,a", "__MACOSX/._iris.data": "", "iris.names": ""}))
    for path, message in (
        (tmp_path, "is a folder"),
        (tmp_path / "no.csv", "There is no file"),
        (archive, "files: iris.data, iris.names."),
    ):
        status, out, err = cli("run", path)
        assert (status, out) == (2, "")
        assert message in err


def test_counts_are_read_like_any_table(write, tmp_path):
    write("0;1;2\r\n2;1;0\r\n".encode("utf-16"))
    assert read_counts(tmp_path / "table.csv", 2).tolist() == [[0, 2], [1, 1], [2, 0]]
    write("1,1\n1,\n")
    with pytest.raises(InputError, match="line 2 has nothing for replicate 2"):
        read_counts(tmp_path / "table.csv", 2)


def far_apart_workbook(file, row, column):
    book = openpyxl.Workbook()
    book.active["A1"] = 1
    book.active.cell(row, column, 1)
    book.save(file)


def huge_npy(file):
    np.lib.format.write_array_header_1_0(
        file, {"descr": "<f8", "fortran_order": False, "shape": (10**6, 10**6)}
    )


REPEATED = (
    '<table:table><table:table-row table:number-rows-repeated="1000000">'
    '<table:table-cell table:number-columns-repeated="16000" office:value-type="float" office:value="1"/>'
    "</table:table-row></table:table>"
)
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (6 * 10**9, 6 * 10**9))
from boostgui.cli.main import main
print([main(["run", path]) for path in sys.argv[1:]])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
def test_small_files_that_stand_for_huge_tables_are_refused_under_a_memory_cap(write):
    files = [
        "1 1:1\n-1 2000000000:1\n",
        "1 1:1\n-1 99999999999999:1\n",
        "1 190000:1\n-1 1:1\n" * 5000,
        "@relation r\n"
        + "".join(f"@attribute a{at} real\n" for at in range(2000))
        + "@data\n"
        + "{}\n" * 10**6,
        gzip.compress(b"0,1\n" * 2_000_000) * 500,
        gzip.compress(b"0," * 4_000_000) * 500,
        bz2.compress(b"\n" * 1_000_000) * 2000,
        "0," * 300_000 + "1\n",
        saved(far_apart_workbook, 1_048_576, 16_384),
        saved(far_apart_workbook, 1_000_000, 90),
        zipped(**{"content.xml": REPEATED}),
        saved(huge_npy),
        zipped(**{"X.npy": saved(huge_npy)}),
        saved(savemat, {"X": sparse.csc_array((5_000_000, 1000))}),
        "c,y\n" + "".join(f"v{row // 3},{row % 2}\n" for row in range(90_000)),
    ]
    paths = [write(content, f"file{index}") for index, content in enumerate(files)]
    done = subprocess.run([sys.executable, "-c", CAPPED, *paths], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == str([2] * len(files))
    for index in range(len(files)):
        assert f"file{index} is too large" in done.stderr


def test_reading_can_be_cancelled(write):
    def cancel_after_the_start(doing, share):
        calls.append(doing)
        if len(calls) > 1:
            raise Cancelled

    for content in ("\n".join(GOOD), FORMS["gzip"], FILES["arff"], FILES["libsvm"], FILES["mat"]):
        calls = []
        with pytest.raises(Cancelled), watched_by(cancel_after_the_start):
            load(DataSource(write(content)))


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def workbook(engine):
    file = io.BytesIO()
    with pd.ExcelWriter(file, engine=engine) as book:
        FRAME.to_excel(book)
    return file.getvalue()


PIECES = [
    b"",
    b",",
    b"\n",
    b'"',
    b"\t",
    b" ",
    b";",
    b"#",
    b"?",
    b"\0",
    b"\xff",
    b"1e999",
    b"-",
    b":",
    b"{",
    b"'",
    b"x",
]
EDITS = st.lists(
    st.tuples(st.integers(0, 9999), st.integers(0, 12), st.sampled_from(PIECES)), min_size=1, max_size=5
)
SAMPLES = {
    "delimited": list(FORMS.values()),
    "packed": [FORMS[name] for name in ("gzip", "bzip2", "xz", "zipped on a Mac")],
    **{name: [FILES[each] for each in FILES if name in each] for name in ("arff", "libsvm", "orange", "np")},
    "workbook": [workbook("openpyxl"), workbook("odf"), FILES["sheet from Orange"]],
}
with_files = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def damaged(content, edits):
    content = as_bytes(content)
    for place, length, piece in edits:
        at = place % (len(content) + 1)
        content = content[:at] + piece + content[at + length :]
    return content


def assert_result_or_message(read, content):
    try:
        data = read(content)
    except InputError as error:
        assert "table.csv" in str(error)
    else:
        assert data.rows.X.shape == (len(data.rows.codes), len(data.features))
        assert not np.isinf(data.rows.X).any()
        assert min(data.class_counts().values()) > 0


@pytest.mark.parametrize("format", SAMPLES)
@with_files
@given(st.integers(0, 99), EDITS)
def test_a_damaged_file_gives_a_result_or_a_message(read, no_child, format, sample, edits):
    assert_result_or_message(read, damaged(SAMPLES[format][sample % len(SAMPLES[format])], edits))


@settings(with_files, max_examples=200)
@given(st.lists(st.sampled_from([*PIECES, b"1", b"2.5", b"a", b"\n", b","]), max_size=30))
def test_any_short_text_gives_a_result_or_a_message(read, pieces):
    assert_result_or_message(read, b"".join(pieces))


@settings(with_files, max_examples=4)
@given(st.sampled_from([name for name in FILES if "mat" in name]), EDITS)
def test_a_damaged_matlab_file_cannot_take_the_process_down(read, sample, edits):
    assert_result_or_message(read, FILES[sample][:128] + damaged(FILES[sample][128:], edits))


ARRAYS = st.builds(
    lambda shape, values: np.resize(np.array(values), shape),
    st.sampled_from([(), (0,), (1, 1), (3,), (4,), (4, 1), (4, 3), (3, 4), (4, 2, 2), (2, 2, 1, 4)]),
    st.sampled_from([[0, 1], [0.5, np.nan, 2], [np.inf, 1], [True, False], ["a", "bc", ""], [1j]]),
)


@with_files
@given(
    st.dictionaries(st.sampled_from(["X", "y", "Xtest", "ytest", "Xtrain", "names"]), ARRAYS),
    st.sampled_from([savemat, lambda file, arrays: np.savez(file, **arrays)]),
)
def test_any_variables_give_a_result_or_a_message(read, no_child, arrays, save):
    assert_result_or_message(read, saved(save, arrays))


LAYOUTS = st.builds(
    Layout,
    st.sampled_from([None, "utf-8", "utf-16", "cp1251", "hex"]),
    st.sampled_from([None, *SEPARATORS]),
    st.sampled_from([None, *DECIMAL_MARKS]),
    st.none() | st.integers(0, 3),
    st.none() | st.integers(4, 16),
    st.sampled_from([None, None, None, "1", "y"]),
    st.sampled_from([None, *EXAMPLES_IN]),
)


@with_files
@given(st.sampled_from([each for samples in SAMPLES.values() for each in samples]), LAYOUTS)
def test_any_layout_gives_a_result_or_a_message(read, no_child, content, layout):
    assert_result_or_message(partial(read, layout=layout), content)
