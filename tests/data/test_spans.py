"""A long text file is parsed in spans, side by side. Where they meet must make no difference."""

import pytest

from core.base.errors import InputError
from core.data.formats import delimited_body

ROWS = 2100
# With blocks of 500 rows, the spans begin at rows 0, 1,000 and 2,000.
NEAR_A_JOINT = [700, 998, 999, 1000, 1001, 2000, 2099]


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(delimited_body, "_BLOCK_CELLS", 1)


def text(row, line, separator=","):
    lines = [f"{each}.5,{'pq'[each % 2]},{'ab'[each % 3 > 0]}" for each in range(ROWS)]
    lines[row] = line.format(*lines[row].split(","))
    return "\n".join(["u,v,class", *lines]).replace(",", separator)


@pytest.mark.parametrize("row", NEAR_A_JOINT)
@pytest.mark.parametrize(
    ("line", "separator"),
    [
        ("{},{},{}", ","),
        ("{},{},{},,", ","),
        ('{},"{}\n",{}', ","),
        ("\n{},{},{}", ","),
        ("# a remark\n{},{},{}", ","),
        ("   \n{},{},{}", "  "),
    ],
)
def test_every_row_arrives_in_its_place(read, row, line, separator):
    data = read(text(row, line, separator))
    assert data.rows.X.tolist() == [[each + 0.5, 1 - each % 2, each % 2] for each in range(ROWS)]
    assert data.rows.codes.tolist() == [each % 3 > 0 for each in range(ROWS)]


@pytest.mark.parametrize("row", NEAR_A_JOINT)
@pytest.mark.parametrize("line", ["{},{},{},7", "{},{}", "oops,{1},{2}"])
def test_a_fault_is_found_in_its_line(read, row, line):
    with pytest.raises(InputError, match=f"line {row + 2}"):
        read(text(row, line))
