"""What happens at the cursor, in words and in a formula with this round's numbers."""

import math

import numpy as np

from core.analysis.moment import Moment
from core.analysis.words import numbers
from core.analysis.words.numbers import decimal
from core.base import wording
from core.base.notation import SCHAPIRE
from core.base.typeset import Line, Math
from core.experiment.view_state import CHOICE, REWEIGHTING, VOTE
from core.rules.base import Round

_SUM = r"{\sum}_i\,"
_GAP = r",\qquad "
# How the rules without α choose a stump, and what each of its sides votes.
_CHOICES = {
    "real": (r"\sum\sqrt{W_+W_-}", r"\frac{1}{2}\ln\dfrac{W_+ + s}{W_- + s}"),
    "gentle": (rf"{_SUM} D_{{#}}(i)\,(y_i - h(x_i))^2", r"\mathrm{weighted\ mean\ of}\ y"),
    "logit": (rf"{_SUM} D_{{#}}(i)\,(z_i - 2h(x_i)/\nu)^2", r"\frac{1}{2}\,\mathrm{weighted\ mean\ of}\ z"),
}


def headline(moment: Moment) -> str:
    """Names only what the steps so far have shown."""
    round, t, rule = moment.round, moment.t, moment.fit.method.rule
    if not t:
        return "Round 0: the points alone, before any boosting"
    if moment.cursor > t:
        return f"Round {moment.cursor:,}: this model ended in round {t:,}"
    if round is None:
        return f"Round {t:,}: which weak classifier does best under these weights?"
    parts = [f"Round {t:,}:  {wording.hypothesis(moment.task, round)}"]
    if round.placed:
        parts[0] += (
            " (placed by hand)" if round.placed == "as given" else " (placed by hand, flipped as ε > ½)"
        )
    if rule.has_alpha:
        parts.append(f"ε = {numbers.epsilon(moment, t).text}")
    if rule.has_alpha and moment.step >= REWEIGHTING:
        parts.append(f"α = {numbers.alpha(moment, t).text}")
    if rule.has_bound and moment.step >= REWEIGHTING:
        parts.append(f"Z = {numbers.z(moment, t).text}")
    return "      ".join(parts)


def explanation(moment: Moment) -> Line:
    if not moment.t:
        total = int(moment.fit.sample.counts.sum())
        each, top = ("Every row", "1") if moment.fit.sample.counts.max() == 1 else ("Every draw", "c_i")
        return f"{each} weighs the same:  ", Math(rf"{_w(moment, 1)} = \dfrac{{{top}}}{{{total}}}")
    round = moment.fit.rounds[moment.t - 1]
    if moment.step == VOTE:
        return _vote(moment, round)
    if moment.step == REWEIGHTING:
        return _reweighting(moment, round)
    return _choice(moment) if moment.step == CHOICE else _weights(moment)


def _w(moment: Moment, t: int) -> str:
    return f"{moment.notation.weight_symbol}_{{{t}}}({'i,k' if _pairs(moment) else 'i'})"


def _pairs(moment: Moment) -> bool:
    """AdaBoost.MH weighs (row, class) pairs."""
    return moment.task.problem.n_classes > 2 and moment.fit.method.rule.has_bound


def _wrong(moment: Moment) -> str:
    t = moment.t
    return rf"[h_{{{t}}}(x_i,k) \neq y_{{ik}}]" if _pairs(moment) else rf"[h_{{{t}}}(x_i) \neq y_i]"


def _sum(moment: Moment) -> str:
    return r"{\sum}_{i,k}\," if _pairs(moment) else _SUM


def _weights(moment: Moment) -> Line:
    t, logs = moment.t, numbers.log_weights(moment, moment.t - 1)
    total = (
        "1" if moment.notation is SCHAPIRE else numbers.from_log(numbers.log_weight_sum(moment, t - 1)).latex
    )
    heaviest = int(np.argmax(logs > logs.max() - 1e-9))
    formula = rf"{_sum(moment)}{_w(moment, t)} = {total}"
    weight = Math(numbers.weight(moment, t - 1, heaviest, logs).latex)
    if np.ptp(logs[moment.fit.train_points]) < 1e-9:
        return Math(formula), "     Every row weighs  ", weight
    return Math(formula), f"     The heaviest row, {numbers.point_name(moment, heaviest)}, weighs  ", weight


def _choice(moment: Moment) -> Line:
    t, method = moment.t, moment.fit.method
    if not method.rule.has_alpha:
        if method.rule.name not in _CHOICES:
            return ()
        criterion, vote = _CHOICES[method.rule.name]
        criterion = criterion.replace("#", str(t)).replace(r"/\nu", _over_rate(method.learning_rate))
        return "The stump with the least  ", Math(criterion), ";  a side votes  ", Math(_rate(moment) + vote)
    total = rf"{_sum(moment)}{_w(moment, t)}"
    error = rf"{total}\,{_wrong(moment)}"
    if moment.notation is not SCHAPIRE:
        error = rf"{error}\ /\ {total}"
    wrong = int(moment.mistakes.sum())
    formula = Math(rf"\varepsilon_{{{t}}} = {error} = {numbers.epsilon(moment, t).latex}")
    return formula, "" if _pairs(moment) else f"     It gets {wording.plural(wrong, 'row')} wrong."


def _rate(moment: Moment) -> str:
    rate = moment.fit.method.learning_rate
    return "" if rate == 1 else rf"{rate:g}\cdot"


def _over_rate(rate: float) -> str:
    return "" if rate == 1 else f"/{rate:g}"


def _reweighting(moment: Moment, round: Round) -> Line:
    t, rule = moment.t, moment.fit.method.rule
    now, then = _w(moment, t), _w(moment, t + 1)
    if round.stop:
        return (wording.ending(moment.fit),)
    if not rule.has_bound and not rule.has_alpha:
        return (
            Math(
                rf"{then} \propto |y^*_i - p_i|\,/\,|z_i|{_GAP}p_i = \dfrac{{1}}{{1 + e^{{-2f_{{{t}}}(x_i)}}}}"
            ),
        )
    agreement = rf"y_{{ik}} h_{{{t}}}(x_i,k)" if _pairs(moment) else rf"y_i h_{{{t}}}(x_i)"
    divided = rf"\,/\,Z_{{{t}}}{_GAP}Z_{{{t}}} = {numbers.z(moment, t).latex}"
    if not rule.has_alpha:
        return (Math(rf"{then} = {now}\,e^{{-{agreement}}}{divided}"),)
    if moment.notation is not SCHAPIRE:
        update = rf"= {now}\,e^{{\alpha_{{{t}}}{_wrong(moment)}}}"
    elif rule.has_bound:
        update = rf"= {now}\,e^{{-\alpha_{{{t}}} {agreement}}}{divided}"
    else:
        update = rf"\propto {now}\,e^{{\pm\alpha_{{{t}}}}}\ (+\ \mathrm{{where\ wrong}})"
    return Math(_alpha_formula(moment) + ","), "      ", Math(f"{then} {update}")


def _alpha_formula(moment: Moment) -> str:
    t, classes = moment.t, moment.task.problem.n_classes
    error = numbers.epsilon(moment, t)
    shown = error.text if "/" in error.text else error.latex
    odds = rf"\ln\dfrac{{1 - {shown}}}{{{shown}}}"
    if classes > 2 and not _pairs(moment):
        odds = rf"\left({odds} + \ln {classes - 1}\right)"
    half = r"\frac{1}{2}" if moment.notation is SCHAPIRE else ""
    return rf"\alpha_{{{t}}} = {_rate(moment)}{half}{odds} = {numbers.alpha(moment, t).latex}"


def _vote(moment: Moment, round: Round) -> Line:
    t, fit = moment.t, moment.fit
    if round.stop:
        return (wording.ending(fit),)
    say = rf"{numbers.alpha(moment, t).latex}\cdot " if fit.method.rule.has_alpha else ""
    earlier = f"f_{{{t - 1}}}" if t > 1 else ""
    if moment.task.problem.n_classes == 2:
        vote = rf"\mathrm{{sign}}\,({earlier and earlier + '(x) + '}{say}h_{{{t}}}(x))"
    else:
        new = f"h_{{{t}}}(x,k)" if _pairs(moment) else f"[h_{{{t}}}(x) = k]"
        vote = rf"\mathrm{{argmax}}_k\,({earlier and earlier + '(x,k) + '}{say}{new})"
    error = decimal(fit.values[t - 1]["train"]).latex
    if moment.task.problem.n_classes == 2 and round.log_bound is not None and math.isfinite(round.log_bound):
        error += rf"\ \leq\ {{\prod}} Z = {numbers.bound(moment, t).latex}"
    # The curves beside it are then other models'.
    whose = "" if moment.result.protocol == "all" else f" ({fit.name})"
    return Math(rf"H_{{{t}}}(x) = {vote}"), f"      training error{whose}  ", Math(error)
