from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from core.base.errors import InputError
from core.reports.chapter import ResultCache
from core.saving.saved import EXPERIMENT_FILE
from tests.saving.damage import VALUES, damaged, places

WHOLE = damaged(("version",), 1)


def use(path, content):
    """Anything but a result or an InputError fails the test."""
    path.write_bytes(content)
    with suppress(InputError):
        opened = EXPERIMENT_FILE.read(path)
        opened.problems()
        return [ResultCache().chapter(section) for section in opened.record.sections()]


def test_the_undamaged_file_gives_a_chapter(tmp_path):
    assert use(tmp_path / "a.json", WHOLE)[0].exhibits


@settings(max_examples=300)
@given(st.sampled_from(list(places())), st.sampled_from(VALUES))
def test_any_value_in_any_place(tmp_path_factory, place, value):
    use(tmp_path_factory.getbasetemp() / "value.json", damaged(place, value))


@given(st.integers(0, len(WHOLE)), st.integers(0, 30), st.binary(max_size=3))
def test_any_bytes_in_any_place(tmp_path_factory, start, length, patch):
    use(tmp_path_factory.getbasetemp() / "bytes.json", WHOLE[:start] + patch + WHOLE[start + length :])
