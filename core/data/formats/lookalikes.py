"""Files that are refused by name: formats that are not read, and text that is no table."""

import re

from core.base.errors import InputError

_AS_CSV = "Save the table as CSV or as an Excel workbook."
_KINDS = (
    (rb'\s*(?:\{\s*"|\[\s*[\[{]|\[[^\]\n]*\]\s*\Z|\[\s*\n)', f"JSON or a list in brackets. {_AS_CSV}"),
    (rb"(?i)\s*<(?:!doctype|html|table|\?xml)", f"a web page or XML. {_AS_CSV}"),
    (rb"\{\\rtf", "rich text. Save it as plain text."),
    (rb"version https://git-lfs", "only Git LFS's pointer to the data. Download the file itself."),
)
_BINARY_KINDS = (
    (
        rb"PAR1[\x00-\x08\x15]",
        "a Parquet file",
        "in Python, with pandas.read_parquet(…).to_csv(…, index=False)",
    ),
    (rb"ARROW1\0|FEA1\0", "a Feather file", "in Python, with pandas.read_feather(…).to_csv(…, index=False)"),
    (
        rb"\$FL[23]@\(#\)|\$FL[23].{60}[\0\2\3]",
        "an SPSS file",
        "in SPSS or PSPP, or in R with haven::read_sav",
    ),
    (
        rb"(?s).{0,200}SPSS PORT FILE",
        "an SPSS portable file",
        "in SPSS or PSPP, or in R with haven::read_por",
    ),
    (rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}LIB", "a SAS file", "in SAS, or with pandas.read_sas"),
    (rb"SQLite format 3\0", "an SQLite database", "with sqlite3 -csv -header"),
    (
        rb"\x80[\x02-\x05][\x95c(\]}]",
        "pickled Python data, which could run code",
        "in the program that made it",
    ),
)
_OCTAVE_VARIABLE = re.compile(rb"\n# name: .*\n# type: ")


def refuse_other_format(name: str, data: bytes) -> None:
    for start, kind, how in _BINARY_KINDS:
        if re.match(start, data):
            raise InputError(f"{name} is {kind}. To open its table, save that as CSV: {how}.")


def refuse_lookalike(name: str, data: bytes) -> None:
    for start, kind in _KINDS:
        if re.match(start, data):
            raise InputError(f"{name} is {kind}")
    if data.startswith(b"# Created by Octave") and len(_OCTAVE_VARIABLE.findall(data)) > 1:
        raise InputError(f"{name} has several variables in Octave's text format. Save it with save -v7.")
