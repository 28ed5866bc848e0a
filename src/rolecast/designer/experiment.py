"""A self-paced reading experiment for jsPsych, as one page that holds every list."""

import json
from collections import defaultdict
from importlib.resources import files

import pandas as pd

from rolecast.designer.layout import CONDITION_HEADERS, ITEM_HEADERS
from rolecast.designer.regions import Regions
from rolecast.designer.trials import PRACTICE
from rolecast.events import columns
from rolecast.formats import tables

_LISTS = "/* the lists */ {}"  # where the page takes them


def page(lists: pd.DataFrame) -> str:
    """`lists` is what `latin_square` gives."""
    headers = {name: tables.find_column(lists, name) for name in ("regions", "critical_word", "question", "answer")}
    headers |= {"group": "group", "sentence": tables.require_column(lists, "sentence")}
    headers["item"] = tables.require_column(lists, *ITEM_HEADERS)
    headers["condition"] = tables.require_column(lists, *CONDITION_HEADERS)
    cells = {name: columns.cells(lists, header) if header else [""] * len(lists) for name, header in headers.items()}
    by_group = defaultdict(list)
    for values in zip(*cells.values(), strict=True):
        row = dict(zip(cells, values, strict=True))
        by_group[row["group"]].append(_trial(row))
    # With every < escaped, no sentence can end the script that it stands in.
    content = json.dumps(by_group).replace("<", "\\u003c")
    return files(__package__).joinpath("experiment.html").read_text("utf-8").replace(_LISTS, content)


def _trial(row: dict[str, str]) -> dict[str, object]:
    regions = Regions.of_row(row["sentence"], row["regions"], row["critical_word"])
    words = [
        {"word": word, "region": place + 1, "critical": place == regions.critical}
        for place, part in enumerate(regions.parts)
        for word in part.split()
    ]
    labels = {name: row[name] for name in ("item", "condition", "question")}
    is_practice = row["condition"].lower().startswith(PRACTICE)
    return labels | {"answer": row["answer"].lower(), "isPractice": is_practice, "words": words}
