import numpy as np
import pytest

from core.data.inspection import inspect
from core.data.load import load
from core.data.source import DataSource

pytestmark = pytest.mark.usefixtures("no_child")

FILES = [
    ("usps/zip.test.gz", 2007, "column 1", 10, 256),
    ("uci/bupa.data", 345, "column 7", 2, 6),
    ("uci/ionosphere.data", 351, "column 35", 2, 34),
    ("uci/sonar.all-data", 208, "column 61", 2, 60),
    ("uci/spambase.data", 4601, "column 58", 2, 57),
    ("uci/wdbc.data", 569, "column 2", 2, 30),
    ("uci/breast-cancer-wisconsin.data", 699, "column 11", 2, 9),
    ("uci/adult.data", 32561, "column 15", 2, 105),
    ("uci/adult.test", 16281, "column 15", 2, 104),
    ("uci/glass.data", 214, "column 11", 6, 9),
    ("uci/iris.data", 150, "column 5", 3, 4),
    ("uci/wine.data", 178, "column 1", 3, 13),
    ("uci/letter-recognition.data", 20000, "column 1", 26, 16),
    ("uci/processed.cleveland.data", 303, "column 14", 5, 13),
    ("uci/winequality-red.csv", 1599, "quality", 6, 11),
    ("formats/credit-g.arff", 1000, "class", 2, 61),
    ("formats/vote.arff", 435, "Class", 2, 32),
    ("formats/labor.arff", 57, "class", 2, 29),
    ("formats/weather.numeric.arff", 14, "play", 2, 7),
    ("formats/R_biopsy.csv", 699, "class", 2, 9),
    ("formats/SAheart.data", 462, "chd", 2, 10),
    ("formats/zoo.tab", 101, "type", 7, 36),
    ("formats/heart_scale", 270, "label", 2, 13),
    ("formats/fisherIrisData.mat", 150, "species", 3, 4),
    ("formats/spamData.mat", 3065, "ytrain", 2, 57),
    ("formats/20news_w100.mat", 16242, "newsgroups", 4, 100),
    ("formats/crabs_v73.mat", 80, "ytrain", 2, 5),
    ("formats/Raisin_Dataset.xlsx", 900, "Class", 2, 7),
]


@pytest.mark.parametrize(("file", "rows", "label", "classes", "features"), FILES)
def test_opens_unaided_and_the_same_with_its_guesses_pinned(shared, file, rows, label, classes, features):
    found = inspect(DataSource(str(shared / file)))
    data, again = found.dataset, load(found.explicit_source())
    assert (data.rows.X.shape, data.label, len(data.classes)) == ((rows, features), label, classes)
    assert (again.features, again.class_counts()) == (data.features, data.class_counts())
    np.testing.assert_array_equal(again.rows.X, data.rows.X)


@pytest.mark.parametrize(
    ("file", "label", "candidate", "rows", "classes"),
    [
        ("uci/house-votes-84.data", "1", "column 1 (2 values)", 435, 2),
        ("uci/agaricus-lepiota.data", "1", "column 1 (2 values)", 8124, 2),
        ("formats/penguins.csv", "species", "species (column 1, 3 values)", 344, 3),
        ("formats/titanic_train.csv", "Survived", "Survived (column 2, 2 values)", 891, 2),
    ],
)
def test_asks_where_it_cannot_know_the_label(shared, cli, run_json, file, label, candidate, rows, classes):
    status, _, message = cli("run", shared / file)
    assert status == 2
    assert candidate in message
    data = run_json(shared / file, "--label", label, "--rounds", 1)["data"]
    assert (data["rows"], len(data["class_counts"])) == (rows, classes)


def test_values_equal_those_that_numpy_reads(shared):
    path = shared / "uci" / "wdbc.data"
    expected = np.loadtxt(path, delimiter=",", usecols=range(2, 32))
    np.testing.assert_array_equal(load(DataSource(str(path))).rows.X, expected)


def test_adult_test_labels_match_without_their_full_stop(shared):
    source = DataSource(str(shared / "uci/adult.data"), test_file=str(shared / "uci/adult.test"))
    data = load(inspect(source).explicit_source())
    assert np.bincount(data.test.codes).tolist() == [12435, 3846]
    assert any("“>50K.” as “>50K”" in note for note in data.notes)


@pytest.mark.parametrize(("file", "shape"), [("spamData.mat", (1536, 57)), ("crabs_v73.mat", (120, 5))])
def test_matlab_files_bring_their_test_set(shared, file, shape):
    assert load(DataSource(str(shared / "formats" / file))).test.X.shape == shape


def test_the_course_form_of_usps(shared, cli, run_json):
    examples, labels = shared / "usps/uspsdata.txt", shared / "usps/uspscl.txt"
    data = run_json(examples, "--labels", labels, "--image", "16x16", "--rounds", 1)["data"]
    assert (data["rows"], len(data["features"]), data["classes"]) == (200, 256, ["-1", "1"])
    for alone in (examples, labels):
        status, _, message = cli("run", alone)
        assert status == 2
        assert "--labels" in message
