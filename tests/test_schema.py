from typing import NamedTuple

import pytest

from rolecast.models import schema


class Entry(NamedTuple):
    share: float
    seen: dict[str, list[str]]


def test_sound_content_passes():
    assert schema.check({"a": Entry(1, {"b": ["c"]}), "d": Entry(0.5, {})}, dict[str, Entry], "entries") is None


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (Entry("1", {}), "share has a value that is not of type float"),
        (Entry(float("nan"), {}), "share has a number that is out of range"),
        (Entry(1, {"b": "c"}), "seen has a value that is not of type list"),
        (Entry(1, {"b": [2]}), "seen has a value that is not of type str"),
        (Entry(1, {"b": ["\ud800"]}), "surrogates not allowed"),
        ([1, {}], "entries has a value that is not of type Entry"),
    ],
)
def test_a_fault_is_found_at_any_depth(entry, message):
    with pytest.raises(ValueError, match=message):
        schema.check({"a": Entry(1, {}), "b": entry}, dict[str, Entry], "entries")
