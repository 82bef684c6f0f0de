"""How a training file was read, so that new rows can be read alike."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from core.data.read_settings import Layout


@dataclass(frozen=True)
class Conventions:
    layout: Layout = field(default_factory=Layout)
    names: tuple[str, ...] = ()  # all its columns in order, used or not; empty: the used ones, and the label
    named: bool = True  # else the columns are known by their places alone
    missing: tuple[str, ...] = ()
    not_missing: tuple[str, ...] = ()
    keep_spelling: bool = False
    units: Mapping[str, str] = field(default_factory=dict)  # by column
