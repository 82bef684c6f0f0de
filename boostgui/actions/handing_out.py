"""A lecture as a PDF, a page for each screen."""

from functools import partial
from pathlib import Path

from boostgui.widgets.files import LECTURE_FILES, ask_for_file, ask_where_to_save
from boostgui.window import Window
from core.base import wording


def install(window: Window) -> None:
    tip = "The open lesson, or else a lecture's file: a page for each screen"
    for text, notes in {"Save as PDF &slides…": False, "Save as PDF slides with &notes…": True}.items():
        window.action("Lessons", text, tip, partial(_begin, window, notes))


def _begin(window: Window, notes: bool) -> None:
    # Not needed for the first picture.
    from boostgui.actions.lessons_player import Player
    from boostgui.dialogs.progress import JobProgress
    from core.lessons.lecture_file import file_stem

    player = window.findChild(Player)
    source = player.lesson if player else ask_for_file(window, "Which lecture?", kinds=LECTURE_FILES)
    title = Path(source).stem.removesuffix(".lesson") if isinstance(source, str) else source.title
    if not source or not (
        path := ask_where_to_save(window, f"{file_stem(title)}{' with notes' * notes}.pdf")
    ):
        return

    def work() -> str:
        from boostgui.printing.handout import write_slides
        from core.lessons.lecture import open_lesson

        lesson = open_lesson(Path(source)).record if isinstance(source, str) else source
        remarks = write_slides(path, lesson, notes)
        return " ".join([f"Saved {path.name}: {wording.plural(len(lesson.steps), 'page')}.", *remarks[:1]])

    JobProgress(window, path, work, str).show()
