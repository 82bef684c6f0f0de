"""A setting of a rule or a weak learner. Its flag, its control and its place in files are made from this."""

from dataclasses import dataclass, replace

from core.base import validate
from core.base.errors import InputError

Value = int | float | str | None


@dataclass(frozen=True)
class Option:
    name: str  # in Python and in files; with dashes, the flag
    title: str  # beside its control
    about: str  # begins a sentence: "The depth of a tree"
    default: Value
    kind: type[int] | type[float] | type[str] = float
    least: float = 0
    most: float = validate.MAX_COUNT
    exclude: str = ""  # the ends that are not allowed, as for `validate.real_number`
    step: float = 0.1  # of a real number's control
    choices: tuple[str, ...] = ()  # for a text
    none: str = ""  # what None means, where it is allowed: "no limit"
    symbol: str = ""
    lifts: str = ""  # a limit that does not apply where a command gives only this one

    def usually(self, default: Value) -> "Option":
        return replace(self, default=default)

    def checked(self, value: object) -> Value:
        if value is None and self.none:
            return None
        if self.kind is int:
            return validate.whole_number(value, self.about, int(self.least), int(self.most))
        if self.kind is float:
            return validate.real_number(value, self.about, self.least, self.most, exclude=self.exclude)
        if not isinstance(value, str) or value not in self.choices:
            raise InputError(f"{self.about} must be one of {', '.join(self.choices)}, not {value!r:.40}.")
        return value

    def text(self, value: Value) -> str:
        return self.none if value is None else f"{value:g}" if isinstance(value, float) else str(value)

    def label(self, value: Value) -> str:
        """As in "ν = 0.5"."""
        return f"{self.symbol or self.title.lower()} = {self.text(value)}"
