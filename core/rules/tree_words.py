"""What all rules with trees say of them in the same way."""

from core.base.exact import Exact, listed
from core.base.typeset import Line, Math
from core.model.tree import Tree
from core.rules.parts import Scene

MOST_LISTED = 4
GAP = "      "


def tree_of(scene: Scene) -> Tree:
    return scene.round.trees[scene.tree_number]


def cost_falls(scene: Scene, node: int, cost: str) -> Line:
    """`cost` is the formula of what the split lowers."""
    parts = " + ".join(scene.node("cost", child).latex for child in tree_of(scene).below(node))
    gain = (
        rf"\mathrm{{gain}} = {scene.node('cost', node).latex} - ({parts}) = {scene.node('gain', node).latex}"
    )
    return "The split that most lowers  ", Math(cost), ":   ", Math(gain)


def leaves(scene: Scene, key: str) -> Exact | None:
    """From left to right, if they are few."""
    tree = tree_of(scene)
    few = len(tree.leaves) <= MOST_LISTED
    return listed(scene.node(key, leaf) for leaf in tree.leaves_in_order()) if few else None


def bracketed(number: Exact) -> str:
    """As the base of a power, or after a sign."""
    return number.latex if number.text.replace(".", "").isdigit() else rf"\left({{{number.latex}}}\right)"
