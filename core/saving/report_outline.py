"""The parts that the report dialog offers, which of them are ticked, and the comments and order in each."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from core.base import wording
from core.evaluation.protocols import PROTOCOLS
from core.experiment import Experiment
from core.experiment.view_state import ViewState
from core.reports.presets import PRESETS
from core.reports.settings import AddedView, Arrangement, Report, Section, topic
from core.saving.saved import Saved

SHOWN = "shown"  # the key of the experiment in the window

Place = tuple[Hashable, int, Hashable]  # a part, one of its sections, and that section's topic


@dataclass(frozen=True)
class Part:
    label: str
    about: str
    sections: tuple[Section, ...]


def short_name(experiment: Experiment) -> str:
    boosting, rule = experiment.boosting, experiment.boosting.named_rule
    traits = (
        Path(experiment.data.name).name,
        rule.title if rule else "",
        "" if boosting.learner in (None, "stump") else Path(str(boosting.learner)).name,
        wording.plural(boosting.rounds, "round"),
        PROTOCOLS[experiment.evaluation.protocol].title.lower(),
    )
    return ", ".join(filter(None, traits))


class Outline:
    """Comments stay with their data: they are kept while their part is unticked, or runs on other data."""

    def __init__(self, screen: Saved) -> None:
        self.screen = screen
        self.own_data = False  # the presets run on the window's data
        self.chosen: list[Hashable] = []  # in the report's order
        self.comments: dict[Place, dict[str, str]] = {}  # by exhibit
        self.arrangements: dict[Place, Arrangement] = {}
        self._shown_exhibits: tuple[str, ...] = ()
        self._added: dict[Hashable, Part] = {}
        self._take(screen)

    @property
    def parts(self) -> dict[Hashable, Part]:
        screen = self.screen
        shown = Section(screen.experiment, screen.view, self._shown_exhibits)
        parts: dict[Hashable, Part] = {
            SHOWN: Part("This experiment", short_name(screen.experiment), (shown,))
        }
        for each in screen.pinned:
            if each != screen.experiment:
                name = short_name(each)
                parts[each] = Part(f"Pinned: {name}", name, (Section(each, screen.view),))
        for name, preset in PRESETS.items():
            sections = preset.sections(screen.experiment if self.own_data else None)
            parts[name] = Part(f"Preset: {preset.label}", preset.description, sections)
        return parts | self._added

    @property
    def folder_name(self) -> str:
        first = self.chosen[0] if self.chosen else SHOWN
        if first in PRESETS and not self.own_data:
            return f"{first}-report"
        experiment = self.parts[first].sections[0].experiment
        assert experiment is not None
        return f"{Path(experiment.data.name).stem}-report"

    @property
    def topic(self) -> Hashable:
        """That of the first section, which the title and the introduction go with."""
        return self.places()[0][2] if self.chosen else topic(self.screen.experiment)

    def inherit(self, earlier: "Outline") -> None:
        """What the screen's report lacks. Added experiments are numbered anew in each outline."""
        for place in (
            each for each in (*earlier.comments, *earlier.arrangements) if not isinstance(each[0], tuple)
        ):
            self.comments[place] = self.comments.get(place) or earlier.comments.get(place, {})
            if place in earlier.arrangements and self.arrangements.get(place, Arrangement()) == Arrangement():
                self.arrangements[place] = earlier.arrangement(place).without_removed_views()

    def add(self, saved: Saved) -> None:
        for section in saved.sections():
            self._add(section)

    def add_view(self, added: AddedView) -> None:
        """To the section on its run, or else to the nearest on its data."""
        same = [
            at
            for at, each in zip(self.places(), self.sections(), strict=True)
            if each.experiment == added.experiment
        ]
        near = sorted(
            (at for at in self.places() if at[2] == topic(added.experiment)), key=lambda at: at[0] != SHOWN
        )
        if not (same or near) and SHOWN not in self.chosen:
            self.chosen.append(SHOWN)
        self._put(added, (*same, *near, (SHOWN, 0, topic(self.screen.experiment)))[0])

    def arrangement(self, place: Place) -> Arrangement:
        """A preset begins with its own views."""
        if place in self.arrangements:
            return self.arrangements[place]
        sections = part.sections if (part := self.parts.get(place[0])) else ()
        own = dict(zip(_places(place[0], sections), sections, strict=True))
        return own.get(place, Section()).arrangement

    def set_removed(self, place: Place, name: str, removed: bool) -> None:
        others = tuple(each for each in self.arrangement(place).removed if each != name)
        self.arrangements[place] = replace(self.arrangement(place), removed=others + (name,) * removed)

    def move(self, names: Sequence[Sequence[str]], section: int, name: str, by: int) -> None:
        """One place up or down among the `names` of each section.

        An added view brings its own run, so it can pass into the next section.
        """
        places, own = self.places(), list(names[section])
        place, to = places[section], own.index(name) + by
        old = self.arrangement(place)
        added = next((each for each in old.views if each.key == name), None)
        if 0 <= to < len(own):
            own.insert(to, own.pop(to - by))
        elif added and 0 <= section + by < len(places):
            place, own = places[section + by], list(names[section + by])
            name = self._put(added, place)
            self.arrangements[places[section]] = replace(
                old, views=tuple(each for each in old.views if each != added)
            )
            self.comments.setdefault(place, {})[name] = self.comments.get(places[section], {}).pop(
                added.key, ""
            )
            own.insert(0 if by > 0 else len(own), name)
        self.arrangements[place] = replace(self.arrangement(place), order=tuple(own))

    def places(self) -> list[Place]:
        """For each section of the report, its key in `comments`."""
        parts = self.parts
        return [place for key in self.chosen for place in _places(key, parts[key].sections)]

    def sections(self) -> tuple[Section, ...]:
        """Each with its experiment."""
        parts = self.parts
        return tuple(
            replace(
                parts[place[0]].sections[place[1]],
                comments={name: text for name, text in self.comments.get(place, {}).items() if text},
                arrangement=self.arrangement(place).without_removed_views(),
            )
            for place in self.places()
        )

    def to_save(self) -> tuple[Section, ...]:
        """The window's own experiment is left out, so that its section follows later changes."""
        return tuple(
            replace(section, experiment=None, view=ViewState()) if key == SHOWN else section
            for (key, *_), section in zip(self.places(), self.sections(), strict=True)
        )

    def reproducing(self, words: Report) -> Saved:
        """The file that goes with the report."""
        if SHOWN not in self.chosen:
            return Saved.of_report(replace(words, sections=self.sections()))
        pinned = tuple(each for each in self.screen.pinned if each in self.chosen)
        return replace(self.screen, pinned=pinned, report=replace(words, sections=self.to_save()))

    def _put(self, added: AddedView, place: Place) -> str:
        """Under a key that no other view has, nor the comment or the place of one that has gone."""
        old = self.arrangement(place)
        taken = {*(each.key for each in old.views), *old.order, *old.removed, *self.comments.get(place, {})}
        added = next(each for n in count(1) if (each := replace(added, number=n)).key not in taken)
        self.arrangements[place] = replace(old, views=(*old.views, added))
        return added.key

    def _take(self, screen: Saved) -> None:
        rest = list(screen.sections())
        while rest:
            if preset := self._preset_at(rest):
                size = len(self.parts[preset].sections)
                self._choose(preset, *rest[:size])
                del rest[:size]
                continue
            section = rest.pop(0)
            if section.experiment == screen.experiment and SHOWN not in self.chosen:
                self._shown_exhibits = section.exhibits
                self._choose(SHOWN, section)
            elif section.experiment in self.parts and not section.exhibits:
                self._choose(section.experiment, section)
            else:
                self._add(section)

    def _preset_at(self, sections: list[Section]) -> str | None:
        """All the presets of one report are on their own data, or all on the window's."""

        def essence(some: list[Section] | tuple[Section, ...]) -> list[object]:
            return [(each.experiment, each.exhibits, each.view.notation, each.view.spread) for each in some]

        settled = any(key in PRESETS for key in self.chosen)
        for own_data in (self.own_data,) if settled else (False, True):
            for name, preset in PRESETS.items():
                wanted = essence(preset.sections(self.screen.experiment if own_data else None))
                if name not in self.chosen and essence(sections[: len(wanted)]) == wanted:
                    self.own_data = own_data
                    return name
        return None

    def _add(self, section: Section) -> None:
        assert section.experiment is not None
        key, name = ("added", len(self._added)), short_name(section.experiment)
        self._added[key] = Part(f"Saved: {name}", name, (section,))
        self._choose(key, section)

    def _choose(self, key: Hashable, *sections: Section) -> None:
        if key not in self.chosen:
            self.chosen.append(key)
        for place, section in zip(_places(key, sections), sections, strict=True):
            self.comments[place] = dict(section.comments)
            self.arrangements[place] = section.arrangement


def _places(key: Hashable, sections: tuple[Section, ...]) -> list[Place]:
    return [(key, index, each.experiment and topic(each.experiment)) for index, each in enumerate(sections)]
