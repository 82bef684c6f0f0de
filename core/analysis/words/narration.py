"""What happens at the cursor, as the rule itself tells it, with this round's numbers."""

from dataclasses import dataclass

import numpy as np

from core.analysis.moment import Moment
from core.analysis.round_tree import round_tree
from core.analysis.words import numbers, phrases, trees
from core.base.exact import Exact, from_log
from core.base.notation import Notation
from core.base.numeric import Bools, Floats
from core.base.typeset import Line
from core.model.round import Round
from core.model.sample import Sample
from core.rules.parts import CHOICE, REWEIGHTING

_PLACED = {
    None: "",
    "as given": " (placed by hand)",
    "flipped": " (placed by hand, flipped as its error is over ½)",
}


def headline(moment: Moment) -> str:
    """Names only what the steps so far have shown."""
    round, t, method = moment.round, moment.t, moment.fit.method
    if not t:
        return "Round 0: the points alone, before any boosting"
    if moment.cursor > t:
        return f"Round {moment.cursor:,}: this model ended in round {t:,}"
    if round is None:
        return f"Round {t:,}: {method.rule.question()}"
    parts = [f"Round {t:,}:  {trees.round_text(moment.fit, moment.exact, t)}{_PLACED[round.placed]}"]
    for key, quantity in method.quantities(moment.notation).items():
        if quantity.in_headline and moment.step >= quantity.step:
            parts.append(f"{quantity.symbol} = {numbers.number(moment, key, t).text}")
    return "      ".join(parts)


def explanation(moment: Moment) -> Line:
    scene, method = MomentScene(moment), moment.fit.method
    rule = method.rule
    if not moment.t:
        return rule.explain_start(scene, method)
    if scene.round.stop and moment.step > CHOICE:
        return (rule.ending(scene.round, moment.t),)
    explain = (rule.explain_emphasis, rule.explain_choice, rule.explain_update, rule.explain_model)
    line = explain[moment.step](scene, method)
    if moment.step in (CHOICE, REWEIGHTING) and len(scene.round.trees) > 1:
        return f"Class {phrases.class_label(moment.task, moment.tree_number)}:   ", *line
    return line


def node(moment: Moment, node: int) -> Line:
    """How this node of the tree shown came by its split or its value."""
    assert moment.tree
    method = moment.fit.method
    explain = method.rule.explain_split if moment.tree.below(node) else method.rule.explain_leaf
    return explain(MomentScene(moment), method, node)


def loss(moment: Moment) -> Line:
    return moment.fit.method.rule.explain_loss(MomentScene(moment), moment.fit.method)


@dataclass(frozen=True)
class MomentScene:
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
    def choice(self) -> str:
        round, task = self.round, self.moment.task
        if round.stump or not round.trees:
            return phrases.hypothesis(task, round)
        tree = round.trees[self.tree_number]
        return trees.split_text(task, tree, 0) + ", …" * (tree.depth > 1) if tree.depth else "one leaf"

    @property
    def training_error_title(self) -> str:
        # Where the curves beside it are other models', it says whose it is.
        result = self.moment.result
        return result.title("train") + f" ({self.moment.fit.name})" * result.plan.resamples

    def number(self, key: str) -> Exact:
        return numbers.number(self.moment, key, self.t)

    def before(self, key: str) -> Exact:
        return numbers.number(self.moment, key, self.t - 1)

    def scores(self, rounds: int) -> Floats:
        return self.moment.fit.scores(rounds)[: len(self.sample.counts)]

    @property
    def tree_number(self) -> int:
        return self.moment.tree_number

    def node(self, key: str, node: int) -> Exact:
        return trees.node_number(self.moment.fit, self.moment.exact, key, self.t, self.tree_number, node)

    def counts_in(self, node: int) -> Floats:
        grown = round_tree(self.moment.fit, self.t, self.tree_number)
        return grown.counts * np.isin(np.arange(len(grown.counts)), grown.rows(node))

    def log_emphasis(self, rounds: int) -> Floats:
        return numbers.log_emphasis(self.moment, rounds)

    def emphasis(self, rounds: int, row: int) -> Exact:
        return numbers.emphasis(self.moment, rounds, row)

    def weight_sum(self, rounds: int) -> Exact:
        return from_log(numbers.log_weight_sum(self.moment, rounds))

    def row_name(self, row: int) -> str:
        return numbers.point_name(self.moment, row)
