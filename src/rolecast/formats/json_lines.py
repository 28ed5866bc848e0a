"""A table as JSON: an object on each line, or one array of objects."""

import json
import re
from collections.abc import Iterator

from rolecast.core.errors import InputError
from rolecast.formats.cells import Rows, Typed

_OPENING = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"(?:[^"\\\n]|\\.)*+"\s*+:')
_ARRAY = re.compile(r"\s*\[")
_BETWEEN_OBJECTS = re.compile(r"[\s,\ufeff]*")
MAX_NESTING = 50


def is_json(text: str) -> bool:
    return _OPENING.match(text) is not None


def refuse_under_a_title(text: str, source: str) -> None:
    if is_json(text[:10_000].partition("\n")[2]) and text.startswith(("#", "//", "```")):
        raise InputError("JSON can't have a comment or a title above it; remove this line", source, 1)


def loads(text: str, source: str, max_cells: int) -> Rows:
    """A header with every key, in order of appearance, and a row for each object."""
    objects = list(_objects(text, source))
    keys = list(dict.fromkeys(key for _, record in objects for key in record))
    if len(keys) * len(objects) > max_cells:
        raise InputError(
            f"{len(objects):,} rows of {len(keys):,} keys, and a table may have {max_cells:,} cells", source
        )
    return [(1, keys), *((line, [_cell(record.get(key)) for key in keys]) for line, record in objects)]


def _objects(text: str, source: str) -> Iterator[tuple[int, dict[str, object]]]:
    decoder, text, start = json.JSONDecoder(object_pairs_hook=_with_distinct_keys), text.rstrip(), 0
    if array := _ARRAY.match(text):
        if not text.endswith("]"):
            raise InputError("the JSON array is never closed; the file may be cut short", source)
        text, start = text[:-1], array.end()
    line, counted = 1, 0
    while (gap := _BETWEEN_OBJECTS.match(text, start)) and (start := gap.end()) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            record, start = decoder.raw_decode(text, start)
            if text.count("[", counted, start) + text.count("{", counted, start) > MAX_NESTING:
                _check_nesting(record)
        except RecursionError:
            raise InputError(f"JSON may be nested {MAX_NESTING} deep", source, line) from None
        except ValueError as error:
            raise InputError(f"not valid JSON ({getattr(error, 'msg', error)})", source, line) from None
        if not isinstance(record, dict):
            raise InputError('each row must be a JSON object, such as {"sentence": "Owls hunt."}', source, line)
        yield line, record


def _with_distinct_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    record = dict(pairs)
    if len(record) < len(pairs):
        raise ValueError("an object has one key twice")
    return record


def _check_nesting(value: object, depth: int = 1) -> None:
    if isinstance(value, dict | list):
        if depth > MAX_NESTING:
            raise RecursionError
        for item in value.values() if isinstance(value, dict) else value:
            _check_nesting(item, depth + 1)


def _cell(value: object) -> str:
    if isinstance(value, str):
        return value
    return Typed("" if value is None else json.dumps(value, ensure_ascii=False), value)
