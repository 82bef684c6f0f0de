"""Boosting rules. A new one is a new file and a line in RULES."""

from core.boosting.discrete import DISCRETE

RULES = {rule.name: rule for rule in (DISCRETE,)}
