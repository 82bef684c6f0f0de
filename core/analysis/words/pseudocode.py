"""A rule's pseudocode at the cursor: which lines are being carried out, and what they have found so far."""

from dataclasses import dataclass

from core.analysis.moment import Moment
from core.analysis.words.narration import MomentScene
from core.base.typeset import Line, Math
from core.rules.parts import NEXT_ROUND, START, STEPS, VOTE


@dataclass(frozen=True)
class CodeLine:
    line: Line  # the same in every round
    step: int | None  # None outside the loop
    found: str | None  # empty before its step; None where it never finds anything
    lit: bool


def pseudocode(moment: Moment) -> list[CodeLine]:
    method, notation, scene, t = moment.fit.method, moment.notation, MomentScene(moment), moment.t
    now = moment.step if t else START
    ended = now == VOTE and t == len(moment.fit.rounds) and moment.fit.stop is not None
    statements = sorted(method.rule.pseudocode(scene, method), key=lambda each: each.step)
    lines = [
        CodeLine(
            tuple(
                Math(notation.written(part.latex)) if isinstance(part, Math) else part for part in each.line
            ),
            each.step if each.step in STEPS else None,
            None if each.found is None else each.found(scene) if each.step <= now else "",
            each.step == now or (ended and each.step == NEXT_ROUND),
        )
        for each in statements
    ]
    last = r"2, \ldots" if moment.symbol == notation.rounds else rf"\ldots, {notation.rounds}"
    count = f"{notation.round} = {t:,} of {method.rounds:,}" if t else ""
    loop = CodeLine(("for ", Math(f"{notation.round} = 1, {last}")), None, count, False)
    lines.insert(sum(each.step == START for each in statements), loop)
    return lines
