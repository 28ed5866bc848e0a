"""Columns that have a role's name but hold an experiment's records: reaction times, people's numbers, screen sides."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

MIXED = "numbers and words"
MIN_SHARE_OF_NUMBERS = 0.8  # the rest are then remarks, such as "too slow"

_NUMBER_OR_CODE = re.compile(
    r"[-+−<>~(\[]?[\d.,:/ ]*\d[-\d.,:/ ]*+(?:e[-+]?\d+)?\s*(?:ms|msecs?|s|secs?|px|%)?[)\]]?"  # 512, 0,61 s, (3, 4)
    r"|\d[-\d./]++[ t]\d\d?:[-+\d:.]++z?(?: ?[ap]m)?"  # a date and time
    r"|(?!\d\d?(?:[:.]\d\d)?[ap]\.?m|\d+(?:st|nd|rd|th)$|\d+-[a-z]{3}|mp3|covid)(?=\D*+\d)[\w#.-]++"  # S01, 5f3a9c
    r"|(?:participant|subject|subj|patient|pp|session|block|trial|time|position|list|group) #?\d+",
    re.IGNORECASE,
)
_TIME_OF_AN_EVENT = re.compile(r"(?:1\d|20)\d\ds?|\d\d?:\d\d")
_INITIALS = re.compile(r"(?!(?:I|HE|WE|IT)$)(?:[A-Z]\.?){1,2}")
_NO_RESPONSE = frozenset(
    {"timeout", "time out", "timed out", "miss", "missed", "missing", "no response", "error", "inf", "infinity"}
)
# Levels of an experiment's factors. One of the second kind, alone in its column, is taken as a word.
_LABELS = frozenset(
    "left right l r lhs rhs lvf rvf upper lower up down above below pre post pretest posttest test baseline followup "
    "yes no y n true false animate inanimate singular plural sg pl typical atypical plausible implausible congruent "
    "incongruent expected unexpected present absent definite indefinite m f".split()
)
_LABELS_OR_WORDS = frozenset(
    "top bottom centre center middle side first second last initial medial final high low control patient lab online "
    "before after male female human".split()
)


def kind_of(cells: Sequence[str], header: str) -> str:
    """What a column's filled cells are, in words for a message; or "" if they can be participants of events."""
    counts = Counter(cell if cell.isascii() else unicodedata.normalize("NFKC", cell) for cell in cells)
    is_subject = header.strip().lower().startswith("subj")
    numbers = [
        cell for cell in counts if _NUMBER_OR_CODE.fullmatch(cell[:100]) or (is_subject and _INITIALS.fullmatch(cell))
    ]
    if numbers:
        answered = sum(count for cell, count in counts.items() if cell.lower() not in _NO_RESPONSE)
        share = sum(counts[cell] for cell in numbers) / answered
        if share < 1 and all(map(_TIME_OF_AN_EVENT.fullmatch, numbers)):  # 1984, 2001, yesterday
            return ""
        return "numbers or codes" if share >= MIN_SHARE_OF_NUMBERS else MIXED if share > 0.5 else ""
    words: set[str] = set()
    for cell in counts:
        words.update(re.findall(r"[^\W_]+", cell.lower()) or [cell])
        if not words <= _LABELS | _LABELS_OR_WORDS:
            return ""
    return "labels of conditions" if words & _LABELS or len(words) > 1 else ""
