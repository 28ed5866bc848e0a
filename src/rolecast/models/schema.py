"""Checking a model's JSON against the annotations of the code that uses it. A hash shows only that it is as written."""

from collections.abc import Collection, Mapping
from itertools import chain
from typing import Any, get_args, get_origin, get_type_hints


def check(value: object, kind: Any, name: str) -> None:
    """`kind` is made of str, int, float, bool, collections and annotated classes. Call it inside `Part.reading`."""
    _check_all([value], kind, name)


def _check_all(values: Collection[Any], kind: Any, name: str) -> None:
    """A level at a time, which takes a few milliseconds for a whole vocabulary."""
    origin = get_origin(kind) or kind
    allowed = (int, float) if kind is float else origin
    if not all(issubclass(found, allowed) and (found is not str or kind is str) for found in set(map(type, values))):
        raise ValueError(f"{name} has a value that is not of type {origin.__name__}")
    if kind in (int, float) and not all(abs(value) < 1e15 for value in values):
        raise ValueError(f"{name} has a number that is out of range")
    if kind is str:
        "".join(values).encode()  # JSON can hold half a surrogate pair
    elif origin is not kind:
        inner = (value.values() for value in values) if issubclass(origin, Mapping) else values
        _check_all(list(chain.from_iterable(inner)), get_args(kind)[-1], name)
    else:
        for field, own in get_type_hints(kind).items():
            _check_all([getattr(value, field) for value in values], own, field)
