"""Where an experiment's data comes from."""

from dataclasses import dataclass, field, replace

from core.base import validate
from core.base.errors import InputError
from core.base.remedies import via
from core.base.validate import MAX_SEED
from core.data.dataset import Dataset
from core.data.read_settings import ReadSettings

MAX_TOY_SIZE = 1_000_000
PAINTED = "painted"
PASTED = "pasted"
FILE_FIELDS = ("name", "labels_file", "test_file", "test_labels_file")

Point = tuple[float, float, int]  # x₁, x₂ and ±1; or x, the number to predict, and NUMBER_LABEL
NUMBER_LABEL = 0


@dataclass(frozen=True)
class ToySettings:
    size: int | None = None  # None: the toy's own default
    noise: float | None = None
    flip: float = 0.0
    seed: int = 0
    outliers: float = 0.0  # of a number to predict, as `flip` is of classes

    def __post_init__(self) -> None:
        if self.size is not None:
            validate.whole_number(self.size, "The size", 2, MAX_TOY_SIZE)
        if self.noise is not None:
            validate.real_number(self.noise, "The noise", 0, 10)
        validate.real_number(self.flip, "The share of flipped labels", 0, 1)
        validate.real_number(self.outliers, "The share of outliers", 0, 1)
        validate.whole_number(self.seed, "The data's seed", 0, MAX_SEED)


@dataclass(frozen=True)
class DataSource:
    name: str = "ring"  # a built-in name, PAINTED, PASTED, or a path
    toy: ToySettings = field(default_factory=ToySettings)
    points: tuple[Point, ...] = ()  # for PAINTED
    train_rows: int | None = None  # the rows after these are the test set
    read: ReadSettings = field(default_factory=ReadSettings)
    pasted: str = ""  # the table, for PASTED
    labels_file: str | None = None
    test_file: str | None = None
    test_labels_file: str | None = None
    image_shape: tuple[int, int] | None = None  # height and width, to declare that a row is a picture
    pixels_by_column: bool = False  # as MATLAB lists them

    def __post_init__(self) -> None:
        if self.test_labels_file is not None and self.test_file is None:
            raise InputError(
                f"A file of test labels {via('test_labels_file')} needs a test set {via('test_file')}."
            )
        for size in self.image_shape or ():
            validate.whole_number(size, "An image's height and width", 1, 10_000)
        if self.train_rows is not None:
            validate.whole_number(self.train_rows, "The number of training rows", 2, validate.MAX_COUNT)

    def applied_to(self, dataset: Dataset) -> Dataset:
        """What holds for data of every origin: the image shape and the split."""
        if self.image_shape:
            height, width = self.image_shape
            if height * width != len(dataset.features):
                raise InputError(
                    f"Images of {height} × {width} need {height * width:,} features, but {dataset.name} has "
                    f"{len(dataset.features):,}."
                )
            dataset = replace(dataset, image_shape=(height, width), pixels_by_column=self.pixels_by_column)
        return dataset.split_after(self.train_rows) if self.train_rows else dataset
