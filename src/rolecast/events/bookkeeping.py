"""Columns that have a role's name but hold an experiment's records: reaction times, people's numbers, screen sides."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence

from rolecast.english.names import may_be_name

# What a column holds, in words for a message. The last two leave it unclear whether the column is part of the event.
NUMBERS, LABELS, PEOPLE = "numbers or codes", "labels of conditions", "the names of the people who took part"
MIXED, NAMES = "both numbers and words", "people's names"
MIN_SHARE_OF_NUMBERS = 0.8  # the rest are then remarks, such as "too slow"

_NUMBER_OR_CODE = re.compile(
    r"[-+−<>~(\[]?[\d.,:/ ]*\d[-\d.,:/ ]*+(?:e[-+]?\d+)?\s*(?:ms|msecs?|s|secs?|px|%)?[)\]]?"  # 512, 0,61 s, (3, 4)
    r"|\d[-\d./]++[ t]\d\d?:[-+\d:.]++z?(?: ?[ap]m)?"  # a date and time
    r"|(?!\d\d?(?:[:.]\d\d)?[ap]\.?m|\d+(?:st|nd|rd|th)$|\d+-[a-z]{3}|mp3|covid)(?=\D*+\d)[\w#.-]++"  # S01, 5f3a9c
    r"|(?:participant|subject|subj|patient|pp|session|block|trial|time|position|list|group) #?\d+",
    re.IGNORECASE,
)
_TIME_OF_AN_EVENT = re.compile(r"(?:1\d|20)\d\ds?|\d\d?:\d\d")
_HOUR = re.compile(r"\d\d?(?:\.[0-5][05])?")
_BARE_NUMBER = re.compile(r"[-+−]?\d[\d.,]*+(?: ?ms)?")
_CODE_FOR_MISSING = re.compile(r"0|[-−](?:1|9+)|999+")
_INITIALS = re.compile(r"(?!(?:I|HE|WE|IT)$)(?:[A-Z]\.?){1,2}")
_NO_RESPONSE = re.compile(
    r"timed?[ _]?out|miss(?:ed|ing)?|skip(?:ped)?|no (?:response|answer)|too (?:slow|fast|late)|error|inf(?:inity)?"
)
_RESPONSE_HEADER = re.compile(
    r"(?<![a-z])(?:rts?|latency|rating|response|resp|answer|judge?ment|accuracy|acc|correct|trial|session|age)(?![a-z])"
)
# Levels of an experiment's factors. One of the second kind, alone in its column, is taken as a word.
_LABELS = frozenset(
    "left right l r lhs rhs lvf rvf upper lower up down above below pre post pretest posttest test baseline followup "
    "yes no y n true false animate inanimate singular plural sg pl typical atypical plausible implausible congruent "
    "incongruent expected unexpected present absent definite indefinite m f eeg meg fmri erp soa isi".split()
)
_LABELS_OR_WORDS = frozenset(
    "top bottom centre center middle side first second last initial medial final high low control patient lab online "
    "before after male female human screen field visual hemifield hand far near short long spoken "
    "written auditory".split()
)
_WORD = re.compile(r"[A-Z]?[a-z]+(?![^\W\d_A-Z])|[^\W_]+")  # "TopLeft" has two


def kind_of(cells: Sequence[str], header: str) -> str:
    """What a column's filled cells are, in words for a message; or "" if they can be participants of events."""
    counts = Counter(cell if cell.isascii() else unicodedata.normalize("NFKC", cell) for cell in cells)
    is_subject = header.strip().lower().startswith("subj")
    numbers = [
        cell for cell in counts if _NUMBER_OR_CODE.fullmatch(cell[:100]) or (is_subject and _INITIALS.fullmatch(cell))
    ]
    if numbers:
        answered = sum(count for cell, count in counts.items() if not _NO_RESPONSE.fullmatch(cell.lower()))
        share = sum(counts[cell] for cell in numbers) / answered
        if share < 1 and all(map(_TIME_OF_AN_EVENT.fullmatch, numbers)):  # 1984, 2001, yesterday
            return ""
        if share >= MIN_SHARE_OF_NUMBERS:
            return NUMBERS
        return MIXED if share > 0.5 or any(_is_stray(cell, header) for cell in numbers) else ""
    words: set[str] = set()
    for cell in counts:
        words.update(map(str.lower, _WORD.findall(cell) or [cell]))
        if not words <= _LABELS | _LABELS_OR_WORDS:
            return ""
    return LABELS if words & _LABELS or len(counts) > 1 < len(words) else ""


def _is_stray(number: str, header: str) -> bool:
    """Whether one such cell among words puts the column in doubt: -99 for a missing word, or 512 for a time."""
    is_timing = _BARE_NUMBER.fullmatch(number) and not (_TIME_OF_AN_EVENT.fullmatch(number) or _HOUR.fullmatch(number))
    return bool(_CODE_FOR_MISSING.fullmatch(number) or (is_timing and header.strip().lower().startswith("time")))


def kind_of_subjects(cells: Sequence[str], sentences: Sequence[str], headers: Collection[str]) -> str:
    """The same for a column `subject` of words, since Anna may have cut the bread, or have read that someone did.

    `sentences` are those of the same rows, if the table has any. `headers` are the table's, in lower case.
    """
    has_responses, has_objects = any(map(_RESPONSE_HEADER.search, headers)), bool({"object", "obj"} & set(headers))
    if not (has_responses or sentences or ("filler" in headers and not has_objects)):
        return ""
    names = set(cells) - {""}
    if 2 * sum(map(may_be_name, sorted(names)[:100])) <= min(len(names), 100):
        return ""
    if told := [cell.lower() in text.lower() for cell, text in zip(cells, sentences, strict=False) if cell and text]:
        return "" if 2 * sum(told) >= len(told) else PEOPLE
    return PEOPLE if has_responses and not has_objects and len(cells) >= 2 * len(names) else NAMES
