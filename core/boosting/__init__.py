"""Boosting rules. A new one is a new file and a line in RULES."""

from core.boosting.discrete import DISCRETE
from core.boosting.gentle import GENTLE
from core.boosting.logit import LOGIT
from core.boosting.mh import MH
from core.boosting.real import REAL
from core.boosting.samme import SAMME

# The first that can handle the number of classes is the default.
RULES = {rule.name: rule for rule in (DISCRETE, REAL, GENTLE, LOGIT, SAMME, MH)}
