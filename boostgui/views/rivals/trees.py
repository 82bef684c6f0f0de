"""The decision tree beside the linear tree."""

from functools import partial

from boostgui.views import VIEWS
from boostgui.views.rivals.study import StudyView, settings_of
from boostgui.views.tree_drawing import TreeDrawing
from boostgui.widgets.beside import Beside, stacked
from boostgui.widgets.legend import Legend
from core.analysis.diagrams import rival_diagram
from core.analysis.moment import Moment
from core.analysis.pictures.marks import Key, class_keys
from core.analysis.rivals.studies import study_models
from core.rivals import RIVALS
from core.rivals.trees import SplitTree

_TREES = VIEWS["trees"].fits


class Trees(StudyView):
    def build_picture(self) -> None:
        self.legend = Legend(self.theme)
        self.drawings = {name: TreeDrawing(self.theme) for name in _TREES}
        both = Beside(*((drawing, 1) for drawing in self.drawings.values()), widest_stack=1)
        self.picture.setLayout(stacked(self.legend, both, grows=both))

    def draw_picture(self, moment: Moment) -> str:
        rivals = moment.result.experiment.rivals
        names = tuple(name for name in _TREES if name in rivals.chosen) or _TREES
        models = self.studied(moment, settings_of(moment, *names), study_models, rivals, names)
        for name, (tree, _) in models.items():
            assert isinstance(tree, SplitTree)
            work = partial(rival_diagram, moment.task, RIVALS[name].title, tree)
            self.drawings[name].show_tree(self.computed(name, tree, work))
        for name, drawing in self.drawings.items():
            drawing.setVisible(name in names)
            if name in names:
                drawing.match([self.drawings[each] for each in names])
        more = Key(f"… more than fits{': click it' * self.at_desk}")
        self.legend.set_keys([*class_keys(moment.task), Key("(training rows)"), more])
        return moment.fit.name
