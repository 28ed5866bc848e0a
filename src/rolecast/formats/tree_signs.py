"""Telling bracketed trees and CCGbank's derivations from prose."""

import re

from rolecast.formats.files import StrPath, suffix_of

OPENING_LINES = 100  # enough to get past a banner
ENDINGS = dict.fromkeys([".mrg", ".ptb", ".parse", ".trees", ".tree"], "trees") | {".auto": "derivations"}
_PREFACE = r"(?:(?:\*x\*|[#;]|-?\d[\d.e-]*(?:[ \t]+\S+)?[ \t]*(?=[\r\n])).*+\s++)*+"  # banners, comments and scores
_OPENINGS = {
    "derivations": re.compile(rf"{_PREFACE}(ID=.*+\s++)*\(<[TL] "),
    "trees": re.compile(rf"{_PREFACE}\(\s*+(ROOT|TOP|S[A-Z1]*|FRAG)?\s*+\([A-Z][-A-Z0-9=$]*\s"),
}


def kind_of(name: StrPath, opening: str) -> str | None:
    """Whether a file holds "trees" or "derivations", by its name's ending or else by its first lines."""
    opening = opening[:100_000].lstrip("\ufeff \t\r\n")
    return ENDINGS.get(suffix_of(name)) or next(
        (kind for kind, start in _OPENINGS.items() if start.match(opening)), None
    )
