import numpy as np
import pytest

from core.data.builtin import BUILT_IN
from core.data.load import load
from core.data.source import DataSource, ToySettings


@pytest.mark.parametrize(
    ("name", "file", "columns"),
    [
        ("bupa", "bupa.data", range(6)),
        ("ionosphere", "ionosphere.data", range(34)),
        ("sonar", "sonar.all-data", range(60)),
        ("spambase", "spambase.data", range(57)),
        ("letter", "letter-recognition.data", range(1, 17)),
    ],
)
def test_packaged_sets_equal_the_originals(shared, name, file, columns):
    original = np.loadtxt(shared / "uci" / file, delimiter=",", usecols=columns)
    assert sorted(load(DataSource(name)).rows.X.tolist()) == sorted(original.tolist())


def test_categories_become_indicators_with_gaps():
    votes = load(DataSource("house-votes"))
    assert votes.features[:2] == ("handicapped-infants = n", "handicapped-infants = y")
    assert votes.class_counts() == {"democrat": 267, "republican": 168}
    assert np.isnan(votes.rows.X).sum() == 2 * 392


@pytest.mark.parametrize("name", [name for name, entry in BUILT_IN.items() if entry.toy])
def test_flipping_changes_that_share_of_training_labels_and_nothing_else(name):
    clean, noisy, other = (
        load(DataSource(name, ToySettings(100, flip=flip, seed=seed)))
        for flip, seed in ((0, 0), (0.2, 0), (0, 1))
    )
    assert (clean.rows.codes != noisy.rows.codes).sum() == 20
    assert (clean.rows.X == noisy.rows.X).all()
    assert (clean.test.codes == noisy.test.codes).all()
    assert (clean.rows.X != other.rows.X).all()
