import csv

import pytest
from pypdf import PdfReader


@pytest.fixture
def text_of():
    """A PDF's text, with every run of white space as one blank."""
    return lambda path: " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


@pytest.fixture
def columns_of():
    def read(path):
        rows = csv.reader(path.read_text("utf-8-sig").splitlines())
        return {name: values for name, *values in zip(*rows, strict=True)}

    return read
