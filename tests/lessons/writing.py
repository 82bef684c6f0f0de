from core.lessons.editing import Revision
from core.lessons.lecture_file import LectureFile
from core.lessons.lesson import Lesson
from core.lessons.library import SUFFIX
from core.saving.document import Opened


def add_step(path, step):
    """To a lecture's end, as the editor does it."""
    if path.exists():
        file = LectureFile.read(path)
        file.wanted = Revision(file.wanted, len(file.wanted.steps) - 1).added(step).lesson
    else:
        file = LectureFile(path, Opened(Lesson(path.name.removesuffix(SUFFIX), steps=(step,)), {}), None)
    assert not file.save(())
