"""Boosting rules. A new one is a new file and a line in RULES."""

from core.rules.discrete import DISCRETE
from core.rules.gentle import GENTLE
from core.rules.logit import LOGIT
from core.rules.mh import MH
from core.rules.real import REAL
from core.rules.samme import SAMME

# The first that can handle the number of classes is the default.
RULES = {rule.name: rule for rule in (DISCRETE, REAL, GENTLE, LOGIT, SAMME, MH)}
