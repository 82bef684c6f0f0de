"""A program written against a release keeps working."""

import json

import pytest

from tests.released import surface
from tests.released.surface import RELEASES, broken


def entries(name):
    return [
        pytest.param(key, value, id=f"{release.name}: {key}")
        for release in RELEASES
        for key, value in json.loads((release / name).read_bytes()).items()
    ]


@pytest.mark.parametrize(("command", "promised"), entries("commands.json"))
def test_json(command, promised):
    assert not broken(promised, surface.json_of(command))


@pytest.mark.parametrize(("command", "promised"), entries("flags.json"))
def test_flags(command, promised):
    assert not broken(promised, surface.flags(command))


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
@pytest.mark.parametrize(
    ("name", "observe"),
    [
        ("names", surface.listed_names),
        ("signatures", surface.signatures),
        ("functions", surface.function_results),
    ],
)
def test_names_signatures_and_results(release, name, observe):
    assert not broken(json.loads((release / f"{name}.json").read_bytes()), observe())


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_new_parameter_has_a_default(release):
    now = surface.signatures()
    for name, promised in json.loads((release / "signatures.json").read_bytes()).items():
        assert all(each["default"] != "required" for key, each in now[name].items() if key not in promised)


def test_a_broken_promise_is_noticed():
    promised = {"a": [1.0, {"b": None}]}
    assert not broken(promised, {"a": [1.0, {"b": None, "new": 1}], "more": 2})
    for found in (
        {},
        {"a": [1.0]},
        {"a": [1.001, {"b": None}]},
        {"a": [1.0, {"b": 0}]},
        {"a": [1, {"b": None}]},
    ):
        assert broken(promised, found)
