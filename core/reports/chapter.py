"""From a report's sections to their finished content, all but the user's own words."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace

from core.analysis.words.differences import labels_from, settings_in_words
from core.base.errors import InputError
from core.base.typeset import Line
from core.check.beside import FileCurves
from core.check.code import CodeFile
from core.check.own_run import OwnRun
from core.data.dataset import Dataset
from core.data.load import load
from core.data.source import DataSource
from core.experiment import Experiment
from core.experiment.result import Result, task_of
from core.process.progress import report
from core.reports import facts
from core.reports.exhibit import Exhibit, Study
from core.reports.exhibits import exhibits_of
from core.reports.figures import Plate, images_of, sharing_scales
from core.reports.presets import check_preset
from core.reports.settings import Arrangement, Section


@dataclass(frozen=True, eq=False)
class Chapter:
    data: tuple[object, ...]  # equal for chapters on the same rows and classes
    heading: str
    set_up: Mapping[str, str | Line]
    measured: Sequence[str]
    exhibits: Mapping[str, Exhibit]
    settings: Mapping[str, str] = field(default_factory=dict)  # to tell chapters with one heading apart

    @classmethod
    def of(cls, study: Study, exhibits: Sequence[str] = ()) -> "Chapter":
        made, set_up = exhibits_of(study, exhibits), facts.set_up(study)
        if absent := [name for name in exhibits if name not in made and name != "own-code"]:
            set_up["Left out"] = f"These do not apply to this rule and this data: {', '.join(absent)}."
        return cls(
            (study.result.experiment.data, study.result.task.groups),
            facts.heading(study.result),
            set_up,
            facts.measured(study),
            made,
            settings_in_words(study.result),
        )

    def arranged(self, arrangement: Arrangement, views: Mapping[str, Exhibit]) -> "Chapter":
        exhibits = {**self.exhibits, **views}
        kept = {name: exhibits[name] for name in arrangement.applied_to(exhibits)}
        return replace(self, heading=arrangement.heading or self.heading, exhibits=kept)


def drawn_together(chapters: Sequence[Chapter]) -> list[Chapter]:
    """With their figures' images, which stay while their scales do. This needs matplotlib to itself."""
    drawings = (each.drawing for chapter in chapters for each in chapter.exhibits.values())
    plates = [each for each in drawings if isinstance(each, Plate) and each.family]
    shared: dict[object, Plate] = dict(zip(plates, sharing_scales(plates), strict=True))

    def drawn(exhibit: Exhibit) -> Exhibit:
        old = exhibit.drawing
        if isinstance(old, Plate) and shared.get(old, old).spans != old.spans:
            exhibit = replace(exhibit, drawing=shared[old], images={})
        return (
            replace(exhibit, images=images_of(exhibit.drawing))
            if exhibit.drawing and not exhibit.images
            else exhibit
        )

    return [
        replace(each, exhibits={name: drawn(one) for name, one in each.exhibits.items()}) for each in chapters
    ]


def headings(chapters: Sequence[Chapter]) -> list[str]:
    """Those that would be the same name the settings in which their runs differ."""
    distinct = {}
    for heading in {chapter.heading for chapter in chapters}:
        alike = [place for place, chapter in enumerate(chapters) if chapter.heading == heading]
        labels = labels_from([chapters[place].settings for place in alike])
        for place, label in zip(alike, labels, strict=True):
            distinct[place] = f"{heading}{' ' if label[0] == '(' else ', '}{label}" if alike[1:] else heading
    return [distinct[place] for place in range(len(chapters))]


@dataclass
class ResultCache:
    """Data and results are used again, where they are at hand."""

    code: CodeFile | None = None  # a student's, to run on every experiment
    datasets: dict[DataSource, Dataset] = field(default_factory=dict)
    results: dict[Experiment, Result] = field(default_factory=dict)
    own_runs: dict[Experiment, OwnRun] = field(default_factory=dict)

    def keep(self, result: Result) -> None:
        """Call this on the thread that owns the finished result. Any thread may then use it."""
        self.results[result.experiment] = result
        for curve in result.history.curves:
            result.summary(curve)  # made when first asked for, which two threads must not do at once

    def dataset(self, source: DataSource) -> Dataset:
        if source not in self.datasets:
            self.datasets[source] = load(source)
        return self.datasets[source]

    def result(self, experiment: Experiment) -> Result:
        if experiment not in self.results:
            result = Result(experiment, task_of(experiment, self.dataset(experiment.data)))
            with closing(result.compute()) as events:  # type: ignore[type-var]
                for event in events:
                    result.add(event)
                    report(result.doing, result.progress)
            self.results[experiment] = result
        return self.results[experiment]

    def chapter(self, section: Section) -> Chapter:
        assert section.experiment is not None
        known = self.results.get(section.experiment)
        check_preset(section, known.task.dataset if known else self.dataset(section.experiment.data))
        result = self.result(section.experiment)
        given = section.arrangement.curves
        own = (
            FileCurves(result, given)
            if given
            else self.own_runs.get(section.experiment) or self._own_run(result)
        )
        report("Preparing figures")
        return Chapter.of(Study(result, section.view, own), section.exhibits)

    def _own_run(self, result: Result) -> OwnRun | None:
        if self.code is None:
            return None
        run = OwnRun(result, self.code).complete()
        if not run.history.finished:
            causes = " ".join(each.title for each in run.findings if each.kind == "failed")
            raise InputError(f"{self.code.path.name} gave no curves. {causes} See boostgui check.")
        return run


@dataclass(frozen=True, eq=False)
class Numbered:
    section: int  # from 0
    name: str  # its key in EXHIBITS, or an added view's
    number: int
    exhibit: Exhibit

    @property
    def label(self) -> str:
        return f"{self.exhibit.kind} {self.number}"

    @property
    def stem(self) -> str:
        return f"{self.exhibit.kind.lower()}-{self.number}-{self.name}"


def numbered(chapters: Sequence[Chapter]) -> Iterator[Numbered]:
    """Figures and tables each count through the whole report."""
    counts = {"Figure": 0, "Table": 0}
    for section, chapter in enumerate(chapters):
        for name, exhibit in chapter.exhibits.items():
            counts[exhibit.kind] += 1
            yield Numbered(section, name, counts[exhibit.kind], exhibit)
