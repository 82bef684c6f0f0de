"""Bytes become the text that was saved, however little it looks like prose."""

import random

import pytest

from core.data.formats.content import Content, as_text

WESTERN = ["größe", "Köln", "é", "µg/m³", "±", "€", "°C", "Ærø", "“a”", "½", "coding: latin-1", "x"]
OTHER = ["−592.53", "∏Z", "Łódź", "Ελλάς", "東京", "≥5", "🙂"]


def tables(words):
    chance = random.Random(0)
    for _ in range(60):
        cells = [
            *chance.sample(words, 3),
            *(f"{chance.gauss(0, 900):.2f}" for _ in range(chance.randrange(40))),
        ]
        yield "".join(",".join(chance.choices(cells, k=4)) + "\n" for _ in range(chance.randrange(1, 60)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_text_comes_back(encoding):
    for text in tables(WESTERN if encoding == "cp1252" else WESTERN + OTHER):
        assert as_text(Content("table.csv", text.encode(encoding))).data.decode() == text


def test_true_minus_signs_beside_accents(read):
    rows = [f"{-3.25 * row:.2f},{('Köln', 'Graz')[row % 2]}".replace("-", "−") for row in range(1, 41)]
    data = read("\n".join(["größe,class", *rows]))
    assert (data.features, data.classes, data.rows.X[1, 0]) == (("größe",), ("Graz", "Köln"), -6.5)
