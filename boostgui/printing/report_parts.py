"""What a report's pages are made of: each section's chapter, and the views that were added to it."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from boostgui.views import check_names, shown_as
from core.analysis.moment import Moment
from core.analysis.words.differences import difference_labels
from core.base.wording import capitalised
from core.experiment.result import Result
from core.process.child import in_child
from core.process.progress import report
from core.reports.chapter import Chapter, ResultCache
from core.reports.conversion import images_of_pdf
from core.reports.exhibit import Exhibit
from core.reports.figures import FULL_WIDTH
from core.reports.settings import AddedView, Section

_SIZE, _TYPE_SIZE = (72 * FULL_WIDTH, 280), 7.5  # in points


@dataclass(frozen=True)
class ReportParts:
    """Neither comments nor a new order make any of them anew."""

    chapters: Mapping[Hashable, Chapter] = field(default_factory=dict)
    views: Mapping[Hashable, Exhibit] = field(default_factory=dict)  # by `_view_key`

    def has(self, section: Section) -> bool:
        return _key(section) in self.chapters and not self._lacking(section)

    def completed(self, section: Section, cache: ResultCache) -> "ReportParts":
        """With all that this section needs. Any thread may call it."""
        chapter = self.chapters.get(_key(section)) or cache.chapter(section)
        views = dict(self.views)
        if lacking := self._lacking(section):
            assert section.experiment is not None
            check_names(each.name for each in lacking)
            runs = [[cache.result(run) for run in (each.experiment, *each.pinned)] for each in lacking]
            report("Drawing the views")
            drawn = in_child(_exhibits, lacking, runs, cache.result(section.experiment))
            views |= {_view_key(section, each): made for each, made in zip(lacking, drawn, strict=True)}
        return ReportParts({**self.chapters, _key(section): chapter}, views)

    def chapter(self, section: Section) -> Chapter:
        views = {each.key: self.views[_view_key(section, each)] for each in _wanted(section)}
        return self.chapters[_key(section)].arranged(section.arrangement, views)

    def with_drawn(self, section: Section, drawn: Chapter) -> "ReportParts":
        """Keep the images of a chapter that has been typeset."""
        whole = self.chapters[_key(section)]
        exhibits = {name: drawn.exhibits.get(name, each) for name, each in whole.exhibits.items()}
        return replace(self, chapters={**self.chapters, _key(section): replace(whole, exhibits=exhibits)})

    def title(self, section: Section, name: str) -> str:
        """Of a figure or table, even if it is removed."""
        chapter = self.chapters.get(_key(section))
        exhibit = chapter and chapter.exhibits.get(name)
        return exhibit.title if exhibit else capitalised(name.replace("-", " "))

    def _lacking(self, section: Section) -> list[AddedView]:
        return [each for each in _wanted(section) if _view_key(section, each) not in self.views]


def _wanted(section: Section) -> tuple[AddedView, ...]:
    return section.arrangement.without_removed_views().views


def _key(section: Section) -> Hashable:
    """All that decides a section's chapter."""
    return section.experiment, section.view, section.exhibits, section.arrangement.curves


def _view_key(section: Section, added: AddedView) -> Hashable:
    """Its caption compares its run with the section's."""
    return added, section.experiment


def _exhibits(views: list[AddedView], runs: list[list[Result]], own: Result) -> Iterator[Exhibit]:
    from boostgui.printing.press import Press, Shot

    for done, (added, results) in enumerate(zip(views, runs, strict=True)):
        report("Drawing the views", done / len(views))
        press, moments = Press(), [Moment.of(each, added.view) for each in results]
        moment, result = moments[0], results[0]
        (pane, *_) = press.print(Shot(moments, (added.name,), _SIZE, _TYPE_SIZE, captioned=True)).panes
        title, subject = pane.accessibleName(), pane.subject.text()
        caption = f"{title}{f': {subject}' * bool(subject)}."
        round = f"round {moment.cursor:,}" * shown_as(added.name, result)[1].has_rounds
        caption += f" At {round}." * (round not in subject)
        if result.experiment != own.experiment:
            caption += f" Unlike this section's run: {difference_labels([result, own])[0]}."
        images = images_of_pdf(press.finish())
        yield Exhibit(f"{title}, {round or subject}", caption, images=images)
