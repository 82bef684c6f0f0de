"""The rules. A new one is a new file and a line in RULES."""

from core.rules.bagging import Bagging
from core.rules.base import Rule
from core.rules.discrete import Discrete
from core.rules.forest import Forest
from core.rules.gentle import Gentle
from core.rules.gradient import Gradient
from core.rules.logit import Logit
from core.rules.mh import Mh
from core.rules.newton import Newton
from core.rules.real import Real
from core.rules.samme import Samme

# The first that takes a target is its default.
RULES: dict[str, Rule] = {
    rule.name: rule
    for rule in (
        Discrete(),
        Real(),
        Gentle(),
        Logit(),
        Samme(),
        Mh(),
        Gradient(),
        Newton(),
        Bagging(),
        Forest(),
    )
}
