"""What a check has to say."""

import textwrap
from dataclasses import dataclass
from typing import Literal

from core.base import wording

Kind = Literal["found", "passed", "note", "failed", "skipped", "unchecked"]
Verdict = Literal["right", "partial", "wrong", "unchecked"]

MARKS: dict[Kind, str] = {
    "found": "found",
    "passed": "ok",
    "note": "note",
    "failed": "WRONG",
    "skipped": "skipped",
    "unchecked": "not run",
}
UNNAMED = "a slip in"  # how a cause starts that names a place, and no mistake


@dataclass(frozen=True)
class Finding:
    kind: Kind
    part: str  # a function's name, "file" or "table"
    title: str
    values: tuple[tuple[str, str], ...] = ()  # such as ("yours", "ε = 0.4") and ("expected", "ε = 0.2")
    cause: str = ""
    case: str = ""  # aligned text
    script: str = ""  # Python that sets the case up
    round: int | None = None  # the first wrong one
    optional: bool = False  # it was not checked, but right code may do without it

    @property
    def broken(self) -> bool:
        """The code failed without giving an answer that could be compared."""
        return self.kind == "failed" and not self.values

    def text(self) -> str:
        width = max((len(name) for name, _ in self.values), default=0) + 2
        details = [
            "\n".join(f"{name + ':':{width}}{value}" for name, value in self.values),
            self.cause and textwrap.fill(f"Likely cause: {self.cause}", 90),
            self.case,
            self.script and f"To try it yourself:\n{textwrap.indent(self.script, '  ')}",
        ]
        margin = " " * 9
        title = textwrap.fill(
            f"{self.part}: {self.title}",
            100,
            initial_indent=f"{MARKS[self.kind]:9}",
            subsequent_indent=margin,
        )
        body = "".join(f"\n{textwrap.indent(each, margin)}\n" for each in details if each)
        return f"{title}\n{body}" if body else title


@dataclass(frozen=True)
class Assessment:
    name: str  # of the file
    findings: tuple[Finding, ...]

    def of_kind(self, kind: Kind) -> list[Finding]:
        return [each for each in self.findings if each.kind == kind]

    @property
    def verdict(self) -> Verdict:
        if self.of_kind("failed"):
            return "wrong"
        if not self.of_kind("passed"):
            return "unchecked"
        return "partial" if self._lacking else "right"

    @property
    def _lacking(self) -> list[Finding]:
        return [each for each in (*self.of_kind("unchecked"), *self.of_kind("skipped")) if not each.optional]

    @property
    def passed(self) -> bool:
        return self.verdict in ("right", "partial")

    @property
    def runs(self) -> bool:
        """Whether the code gives answers, right or wrong."""
        return self.verdict != "unchecked" and not any(each.broken for each in self.findings)

    def as_json(self) -> dict[str, object]:
        findings = [
            {
                "part": each.part,
                "status": each.kind,
                "cause": each.cause,
                "message": each.title,
                "values": dict(each.values),
                "round": each.round,
            }
            for each in self.findings
        ]
        return {"name": self.name, "verdict": self.verdict, "findings": findings}

    @property
    def headline(self) -> str:
        failures, notes = len(self.of_kind("failed")), len(self.of_kind("note"))
        outcome = f"{wording.plural(failures, 'problem')} found" if failures else "no difference found"
        if self.verdict == "unchecked":
            outcome = "it could not be checked"
        elif self.verdict == "partial":
            outcome += f", {wording.plural(len(self._lacking), 'part')} not checked"
        return f"{self.name}: {outcome}" + (f", {wording.plural(notes, 'note')}." if notes else ".")

    def text(self) -> str:
        return "\n".join([*(each.text() for each in self.findings), "", self.headline]).replace(
            "\n\n\n", "\n\n"
        )


def precise(value: float) -> str:
    """Enough digits to show any difference that counts."""
    return wording.threshold(value) if value == value else "NaN"
