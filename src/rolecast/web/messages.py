"""The library's warnings, remarks and errors, worded for someone who has no command line."""

import logging
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import BufferingHandler

from rolecast.core import progress
from rolecast.core.errors import RolecastWarning

# Advice that names a flag, and what to do on the page instead. The first that matches is used.
_ADVICE = {
    r"with --encoding": "under “Encoding”",
    r"give --encoding (\S+?)(?=\)|$)": r"choose \1 under “Encoding”",
    r"give --column none": "choose no sentence under “Columns”",
    r"(give `fit`|name) (its|the) columns with --context": "choose the columns under “Columns”",
    r"with --column": "under “Columns”",
    r", as in --by item": ": under “Columns”, choose the word and the item",
    r"add (the column that tells their texts apart|it) to --by.*": r"choose \1 as item or condition under “Columns”",
    r"give --position": "choose the position under “Columns”",
    r"give --(grammar|locale|lexicon|skip-bad)\b": "use the command line",
    r"(?<=\s)--(by|column|context|encoding|grammar|lexicon|locale|position|regions|role|skip-bad|target)\b": r"“\1”",
}
_MAX_REMARKS = 1000


def for_the_page(message: object) -> str:
    text = str(message).encode(errors="replace").decode()
    for flag, advice in _ADVICE.items():
        text = re.sub(flag, advice, text)
    return text


@contextmanager
def collected() -> Iterator[tuple[list[str], list[str]]]:
    """Two lists, filled at the end: the warnings given meanwhile, and the remarks logged. For one thread at a time."""
    found: tuple[list[str], list[str]] = ([], [])
    log, handler = logging.getLogger("rolecast"), BufferingHandler(_MAX_REMARKS)
    handler.addFilter(lambda record: record.name != progress.log.name)  # it is out of date once the answer comes
    level = log.level
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", RolecastWarning)
            yield found
    finally:
        log.removeHandler(handler)
        log.setLevel(level)
    found[0].extend(dict.fromkeys(for_the_page(one.message) for one in caught if one.category is RolecastWarning))
    found[1].extend(dict.fromkeys(for_the_page(record.getMessage()) for record in handler.buffer))
