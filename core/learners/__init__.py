"""Weak learners. A new one is a new file and a line in LEARNERS."""

from core.learners.entropy_tree import TREE
from core.learners.logistic import LOGISTIC
from core.learners.voting import STUMP

LEARNERS = {"stump": STUMP, "tree": TREE, "logistic": LOGISTIC}
