import base64
import io
import json

import pytest
from PIL import Image
from pypdf import PdfReader

CODE = '#panic("x") *not bold* <b> $5 or $10'


def lesson_file(folder, *steps):
    path = folder / "week.lesson.json"
    path.write_text(json.dumps({"format": "boostgui lesson", "version": 2, "title": "Week", "steps": steps}))
    return path


def test_a_page_for_each_screen_with_real_text_and_vector_figures(cli, tmp_path, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    Image.new("RGB", (40, 30), "red").save(png := io.BytesIO(), "PNG")
    path = lesson_file(
        tmp_path,
        {
            "title": "By hand",
            "text": rf"It errs by <<epsilon round=2>>. $$\alpha \le \tfrac12$$ {CODE} $\nosuch{{x}}$",
            "points": ["First point", "Last point"],
            "question": "Why so?",
            "answer": "Because.",
            "notes": "Wait for them.",
            "experiment": {"data": {"name": "four-points"}, "boosting": {"rounds": 4}},
            "view": {"panes": ["curves", "rounds"], "exact": True},
        },
        {"title": "Long", "text": "word " * 500, "points": ["more " * 500 + "END"] * 3, "views": False},
        {"title": "A picture", "views": False, "picture": base64.b64encode(png.getvalue()).decode()},
        {"view": {"enlarged": "margins", "side_by_side": True}, "pinned": [{"boosting": {"rounds": 2}}]},
    )
    assert cli("slides", path, "--out", tmp_path / "week.pdf", "--notes")[0] == 0
    pages = PdfReader(tmp_path / "week.pdf").pages
    first, long, _, pair = (" ".join(page.extract_text().split()) for page in pages)
    for words in ("errs by 1/6", CODE, r"$\nosuch{x}$", "Last point", "Because.", "Wait for them."):
        assert words in first
    assert (
        "tfrac" not in first and "1/18" in first and "training error" in first
    )  # the last two are the views'
    heights = {}
    pages[0].extract_text(visitor_text=lambda text, at, *_: heights.setdefault(text.strip(), at[5]))
    assert 0 < heights["Notes:"] < heights["Answer:"] < heights["By hand"]
    assert long.count("END") == 3
    assert "rounds = 2" in pair and "rounds = 4" in pair and pair.count("share of rows") == 2
    assert [[each.image.size for each in page.images] for page in pages] == [[], [], [(40, 30)], []]


@pytest.mark.parametrize(
    ("step", "out", "message"),
    [
        ({}, "week.txt", "ends in .pdf"),
        ({}, "week.lesson.json/week.pdf", "Cannot write"),
        ({"experiment": {"data": {"name": "gone.csv"}}}, "week.pdf", "gone.csv"),
        ({"view": {"enlarged": "nothing"}}, "week.pdf", "Step 1: There is no view 'nothing'"),
        ({"text": 3}, "week.pdf", "damaged"),
    ],
)
def test_what_is_wrong_is_named_and_nothing_is_written(cli, tmp_path, step, out, message):
    path = lesson_file(tmp_path, step)
    status, _, said = cli("slides", path, "--out", tmp_path / out)
    assert status == 2 and message in said and list(tmp_path.iterdir()) == [path]
