import base64
import io
import json
import os
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from core.base.errors import InputError
from core.experiment import Experiment
from core.experiment.view_state import ViewState
from core.lessons import picture
from core.lessons.editing import SOFT_BREAK, slips_in, typed_in, with_typed, with_view
from core.lessons.lecture_file import LectureFile, free_path
from core.lessons.lesson import LESSON_FILE, WORDED, Lesson, Step, parse_lesson
from core.lessons.picture import checked_picture, picture_of
from core.saving.codec import to_data

_PIECES = ["a", " ", "\n", SOFT_BREAK, "$", "$$", "<<z>>", "<<q>>", "\\", "\t", "x" * 1600]
typings = st.tuples(st.sampled_from(WORDED), st.lists(st.sampled_from(_PIECES), max_size=6).map("".join))


@given(st.lists(typings, max_size=5))
def test_whatever_is_typed_comes_back_from_the_file(typed):
    step = Step()
    for name, text in typed:
        step = with_typed(step, **{name: text})
    (read,) = parse_lesson(json.loads(json.dumps(to_data(Lesson("L", steps=(step,)))))).steps
    assert read == step == with_typed(step, **typed_in(step))
    for name, text in dict(typed).items():
        assert typed_in(read)[name].split() == text.split()


def test_words_wait_as_a_draft_while_their_pinned_run_is_gone():
    pinned = (Experiment(seed=1),)
    step = Step("T", "<<test pinned=1>>", pinned=pinned)
    alone = with_view(step, Experiment(), ViewState(), ())
    assert (alone.title, alone.text) == ("T", "") and "not pinned" in slips_in(alone)["text"]
    assert with_view(alone, Experiment(), ViewState(), pinned) == step


@pytest.mark.parametrize("text", ["$$x", r"$ \alpha $", "so $x", "<<train"])
def test_what_is_left_open_is_pointed_out(text):
    assert "shown as typed" in slips_in(Step(points=("$5 or $10, and $x$", text)))["points"]
    assert not slips_in(Step(points=("$5 or $10, and $x$ <<train>>",)))


@pytest.fixture
def file(tmp_path):
    LESSON_FILE.write(path := tmp_path / "a.lesson.json", Lesson("Old", steps=(Step(),)))
    file = LectureFile.read(path)
    file.wanted = replace(file.wanted, title="New")
    return file


def test_a_read_only_file_is_left_alone(file, monkeypatch):
    path = file.path
    monkeypatch.setattr(os, "access", lambda name, _: name != path)  # root may write anything
    assert "read-only" in file.save(()) and file.path.name == "a (copy).lesson.json"
    assert [LESSON_FILE.read(each).record.title for each in (path, file.path)] == ["Old", "New"]


def test_a_folder_that_has_gone_gives_way_to_a_spare_one(file, tmp_path):
    (tmp_path / "stick").write_text("no folder")
    file.path = tmp_path / "stick" / "a.lesson.json"
    with pytest.raises(InputError, match="Cannot write"):
        file.save(())
    assert "goes on in" in file.save([tmp_path]) and LESSON_FILE.read(file.path).record.title == "New"


def test_a_title_becomes_a_free_name_in_its_folder(file, tmp_path):
    assert free_path(tmp_path, "../a?") == tmp_path / "a 2.lesson.json"


def decoded(text):
    return Image.open(io.BytesIO(base64.b64decode(text)))


def test_a_photo_is_turned_upright_and_loses_its_exif(tmp_path):
    photo, exif = Image.new("RGB", (3000, 300), "white"), Image.Exif()
    photo.paste("black", (0, 0, 1500, 300))
    exif[0x0112] = 6  # its left edge is the top
    photo.save(path := tmp_path / "a.jpg", exif=exif)
    for text in (picture_of(path), checked_picture(base64.b64encode(path.read_bytes()).decode())):
        upright = decoded(text)
        assert upright.size == (256, 2560) and not upright.getexif() and checked_picture(text) == text
        assert upright.getpixel((128, 9))[0] < 9 and upright.getpixel((128, 2550))[0] > 246


@pytest.mark.parametrize(
    ("image", "suffix", "colour"),
    [
        (Image.new("RGBA", (4, 4), (0, 0, 0, 0)), "png", (255, 255, 255)),
        (Image.fromarray(np.full((4, 4), 257 * 100, np.uint16)), "png", (100, 100, 100)),
        (Image.new("CMYK", (4, 4), (0, 255, 255, 0)), "tif", (255, 0, 0)),
        (Image.new("RGB", (4, 4), "blue"), "gif", (0, 0, 255)),
    ],
)
def test_a_picture_keeps_its_colours(tmp_path, image, suffix, colour):
    image.save(path := tmp_path / f"a.{suffix}")
    assert decoded(picture_of(path)).getpixel((1, 1)) == colour


def test_a_damaged_or_huge_picture_is_refused(tmp_path, monkeypatch):
    Image.fromarray(np.random.default_rng(0).integers(0, 255, (50, 50), np.uint8)).save(
        path := tmp_path / "a.png"
    )
    cut = tmp_path / "cut.png"
    cut.write_bytes(path.read_bytes()[:900])
    Image.new("1", (5000, 1)).save(wide := tmp_path / "wide.png")
    monkeypatch.setattr(picture, "MAX_FILE_PIXELS", 4000)
    for read, cause in (
        (lambda: picture_of(cut), "cut.png is damaged"),
        (lambda: picture_of(wide), "million pixels"),
        (lambda: picture_of(tmp_path), "not a file"),
        (lambda: checked_picture(base64.b64encode(cut.read_bytes()).decode()), "picture is damaged"),
        (lambda: checked_picture(base64.b64encode(wide.read_bytes()).decode()), "4,096 a side"),
        (lambda: checked_picture("A" * 7_000_000), "5 MB"),
        (lambda: Lesson("L", steps=(Step(picture="A" * 6_000_000),) * 7), "30 MB in all"),
    ):
        with pytest.raises(InputError, match=cause):
            read()
