"""The boosted stumps up to the cursor, as a network with one hidden layer."""

from dataclasses import replace

import numpy as np

from boostgui.views.base import View, needs_rounds
from boostgui.views.rivals.network_drawing import NetworkDrawing
from boostgui.widgets.beside import stacked
from boostgui.widgets.captions import caption
from core.analysis.moment import Moment
from core.analysis.rivals.network import network_at
from core.analysis.words import phrases
from core.base import wording

_QUICK_ROUNDS, _QUICK_CELLS = 300, 200_000


class NetworkView(View):
    def build(self) -> None:
        self.drawing, self.facts = NetworkDrawing(self.theme), caption(self.theme)
        self.setLayout(stacked(self.drawing, self.facts, grows=self.drawing))

    def draw(self, moment: Moment) -> str:
        needs_rounds(moment, moment.voted)
        fit, task, t = moment.fit, moment.task, moment.voted
        slow = t > _QUICK_ROUNDS or task.problem.X.size > _QUICK_CELLS
        built = self.computed("network", (fit, t), lambda: network_at(fit, t), slow=slow)
        network, factor = built.network, moment.score_factor
        shown = replace(
            network,
            output_weights=factor * network.output_weights,
            output_bias=np.asarray(factor * network.output_bias),
        )
        classes = len(task.groups)
        outputs = ["f(x)"] if classes == 2 else [phrases.class_label(task, k) for k in range(classes)]
        self.drawing.show_network(shown, task.dataset.features, outputs, built.newest)
        self.facts.setText(
            f"{wording.plural(t, 'stump')} in {wording.plural(network.units, 'unit')}. "
            f"On {built.checked_rows:,} rows its scores differ from the vote by at most "
            f"{wording.number(factor * built.difference)}."
        )
        return f"{fit.name} · after round {t:,}" + f" · {moment.notation.title}'s α" * bool(
            fit.method.definition(moment.notation)
        )
