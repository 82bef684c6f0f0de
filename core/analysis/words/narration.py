"""What happens at the cursor, as the rule itself tells it, with this round's numbers."""

from dataclasses import dataclass

from core.analysis.moment import Moment
from core.analysis.words import numbers, phrases
from core.base.exact import Exact, from_log
from core.base.notation import Notation
from core.base.numeric import Bools, Floats
from core.base.typeset import Line
from core.model.round import Round
from core.model.sample import Sample
from core.rules.parts import CHOICE

_PLACED = {None: "", "as given": " (placed by hand)", "flipped": " (placed by hand, flipped as ε > ½)"}


def headline(moment: Moment) -> str:
    """Names only what the steps so far have shown."""
    round, t, method = moment.round, moment.t, moment.fit.method
    if not t:
        return "Round 0: the points alone, before any boosting"
    if moment.cursor > t:
        return f"Round {moment.cursor:,}: this model ended in round {t:,}"
    if round is None:
        return f"Round {t:,}: {method.rule.question()}"
    parts = [f"Round {t:,}:  {phrases.hypothesis(moment.task, round)}{_PLACED[round.placed]}"]
    for key, quantity in method.quantities(moment.notation).items():
        if quantity.in_headline and moment.step >= quantity.step:
            parts.append(f"{quantity.symbol} = {numbers.number(moment, key, t).text}")
    return "      ".join(parts)


def explanation(moment: Moment) -> Line:
    scene, method = _MomentScene(moment), moment.fit.method
    rule = method.rule
    if not moment.t:
        return rule.explain_start(scene, method)
    if scene.round.stop and moment.step > CHOICE:
        return (rule.ending(scene.round, moment.t),)
    explain = (rule.explain_emphasis, rule.explain_choice, rule.explain_update, rule.explain_model)
    return explain[moment.step](scene, method)


def loss(moment: Moment) -> Line:
    return moment.fit.method.rule.explain_loss(_Scene(moment), moment.fit.method)


@dataclass(frozen=True)
class _MomentScene:
    """A Moment, as the `Scene` that rules know."""

    moment: Moment

    @property
    def t(self) -> int:
        return self.moment.t

    @property
    def round(self) -> Round:
        return self.moment.fit.rounds[self.t - 1]

    @property
    def sample(self) -> Sample:
        return self.moment.fit.sample

    @property
    def notation(self) -> Notation:
        return self.moment.notation

    @property
    def mistakes(self) -> Bools:
        return self.moment.mistakes

    @property
    def training_error_title(self) -> str:
        # Where the curves beside it are other models', it says whose it is.
        result = self.moment.result
        return result.title("train") + f" ({self.moment.fit.name})" * result.plan.resamples

    def number(self, key: str) -> Exact:
        return numbers.number(self.moment, key, self.t)

    def log_emphasis(self, rounds: int) -> Floats:
        return numbers.log_emphasis(self.moment, rounds)

    def emphasis(self, rounds: int, row: int) -> Exact:
        return numbers.emphasis(self.moment, rounds, row)

    def weight_sum(self, rounds: int) -> Exact:
        return from_log(numbers.log_weight_sum(self.moment, rounds))

    def row_name(self, row: int) -> str:
        return numbers.point_name(self.moment, row)
