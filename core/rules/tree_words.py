"""What all rules with trees say of them in the same way."""

from core.base.exact import Exact
from core.base.typeset import Line, Math
from core.model.tree import Tree
from core.rules.parts import Scene

_MOST_LISTED = 4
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


def leaves(scene: Scene, key: str) -> str:
    """From left to right, or if they are many, the least and the largest."""
    chosen, every = telling_leaves(tree_of(scene))
    return (r",\ " if every else r"\ \ldots\ ").join(f"{{{scene.node(key, leaf).latex}}}" for leaf in chosen)


def leaf_texts(scene: Scene, key: str) -> str:
    """`leaves`, as plain text for a narrow place."""
    chosen, every = telling_leaves(tree_of(scene), 2)
    return (", " if every else " to ").join(scene.node(key, leaf).text for leaf in chosen)


def first_gain(scene: Scene) -> str:
    return f"gain {scene.node('gain', 0).text}" if tree_of(scene).below(0) else ""


def telling_leaves(tree: Tree, most: int = _MOST_LISTED) -> tuple[list[int], bool]:
    """Those to name, and whether they are all."""
    if len(every := tree.leaves) <= most:
        return tree.leaves_in_order(), True
    return every[[tree.value[every].argmin(), tree.value[every].argmax()]].tolist(), False


def bracketed(number: Exact) -> str:
    """As the base of a power, or after a sign."""
    return number.latex if number.text.replace(".", "").isdigit() else rf"\left({{{number.latex}}}\right)"
