"""Cutting text into tokens as the English treebanks do."""

import re
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from rolecast.core.sentence import INVISIBLE, UNPRINTED
from rolecast.english import writing
from rolecast.english.determiners import NUMBERS
from rolecast.english.spelling import HYPHENATED_PREFIXES

_PICTURES = "\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
EMOJI = f"[{_PICTURES}][{_PICTURES}\ufe0f\u200d]*"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
LONGEST_RUN = 200  # characters; a longer word is cut
MIN_ZIPF_OF_A_WORD = 3.0  # once in a million words: "whereas" and "website" are commoner, "longterm" is rarer


def _any(words: Iterable[str]) -> str:
    return "(?:" + "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word)))) + ")"


_APOSTROPHE = "['’ʼ´′`‘]"
_GAP = rf"\s\x00-\x1f\x7f\u200b{INVISIBLE}"
_LETTER = rf"(?:[^\W_ʼ{SUPERSCRIPTS}]|[\u0300-\u036f])"  # or digit, or combining accent
_END = rf"(?!{_LETTER})"
_NOT = rf"(?i:n{_APOSTROPHE}t){_END}"
_CLITIC = rf"{_APOSTROPHE}(?i:{_any(writing.CLITICS)}){_END}"
_FIRST_HALVES = "|".join(f"{first}(?={whole[len(first) :]}{_END})" for whole, first in writing.RUN_TOGETHER.items())
_TWO_WORDS = [*writing.RUN_TOGETHER, *(f"{verb}nt" for verb in writing.NEGATED_AUXILIARIES)]
_LETTERS = r'[A-Za-z]{1,30}+(?=[ \n,;?!)"”])'
_JOINT = (  # what may stand inside a word
    rf"[{INVISIBLE}]{{1,3}}(?:\r?\n)?|_|&(?=[A-Z]{_END}|[A-Z]{{2}})|(?!{_CLITIC}){_APOSTROPHE}|\.(?=[a-z]{{2}}|\d)"
    r"|(?<=[a-z]{2})[-\u2010][ \t]*\r?\n[ \t]*(?=[a-z]{2})"
)
_WORD = rf"(?:(?!{_NOT}){_LETTER}|(?<={_LETTER})(?:{_JOINT})(?={_LETTER})){{1,{LONGEST_RUN}}}"
_KINDS = (  # the first that matches is taken
    # The first three take most tokens at little cost. The last two letters show that most words aren't two.
    rf"{_LETTERS}(?<!(?i:{_any({words[-2:] for words in _TWO_WORDS})}))",
    r'[,;()"“”]|\.(?= [A-Z]|[\n"”])|-(?=[A-Za-z])',
    rf"(?!(?i:{_any(_TWO_WORDS)})\b){_LETTERS}",
    rf"(?:https?://|www\.|mailto:)[^{_GAP}<>\"“”]{{1,{LONGEST_RUN}}}(?<![.,;:!?)\]'’])",
    r"\w[\w.+-]{0,63}@\w[\w.-]{0,63}(?<![.-])",
    r"(?<!\w)[@#][A-Za-z]\w{0,63}",
    rf"{_NOT}|(?<=[\w.]){_CLITIC}",
    rf"(?<=[\w.] ){_CLITIC}(?!\S)",  # in a text that is cut into tokens already
    rf"(?<!\w)(?i:{_FIRST_HALVES}|{_any(writing.NEGATED_AUXILIARIES)}(?=nt{_END}))",
    rf"{_any(writing.LEADING_ABBREVIATIONS | writing.OTHER_ABBREVIATIONS)}\.(?!\.\.)",
    rf"(?i:{_any(writing.NUMBERING_ABBREVIATIONS)})\.(?= ?[(\[]?\d)",
    rf"(?:[A-Za-z]\.){{2,8}}(?![a-z])|(?:[A-Za-z]\.){{1,8}}[A-Za-z]{_END}",  # U.S., a.m
    r"[A-HJ-Z]\.(?=\s+[A-Z])|I\.(?= [A-Z]\.)",  # an initial
    rf"(?i:and/or|b/c|w/o|n/a){_END}|w/|[A-Z](?:\+\+|#)(?!\w)|(?:US|A|C|NZ|HK)\$",
    r"(?:\d{3}[-/])?\d{3}-\d{4}(?!\d)|\d{1,2}/\d{1,2}(?:/\d{2,4})?(?!\d)|\d{4}-\d\d-\d\d",  # telephone, date
    rf"(?:\d{{1,30}}(?:[.,:]\d{{1,30}}){{0,9}}|(?<![\w.])\.\d{{1,30}})(?={_END}|(?i:{_any(writing.UNITS)}){_END})",
    rf"{_APOSTROPHE}\d\ds?{_END}(?!{_APOSTROPHE})",
    rf"(?i:{_any(HYPHENATED_PREFIXES)}-(?=[a-z]))?{_WORD}",
    rf"(?<!\S)[:;=]-?[()DP](?!\w)|[.!?]{{2,{LONGEST_RUN}}}|[-=*_~+<>/]{{2,{LONGEST_RUN}}}|''|``",
    rf"[{SUPERSCRIPTS}]+|{EMOJI}",
    ".",
)
_TOKEN = re.compile(rf"(?=[^{_GAP}])({'|'.join(_KINDS)})")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"})
_UNSPELT = re.compile(f"[{INVISIBLE}\r\n]")
_BROKEN = re.compile(r"[-\u2010][ \t]*\r?\n[ \t]*")


class Tokens(NamedTuple):
    """A text's tokens. A form differs from the text only where typesetting broke or changed the word."""

    forms: list[str]
    starts: list[int]
    ends: list[int]


def tokenize(text: str) -> Tokens:
    parts = _TOKEN.split(text)  # gaps and tokens in turn
    offsets, forms = list(accumulate(map(len, parts))), parts[1::2]
    if UNPRINTED.search(text):
        forms = [_mended(form) if form[0].isalnum() and UNPRINTED.search(form) else form for form in forms]
    return Tokens(forms, offsets[:-1:2], offsets[1::2])


def _mended(form: str) -> str:
    """Without soft hyphens, ligatures and line breaks. A hyphen at a line's end stays only between two whole words."""
    halves = [_UNSPELT.sub("", half).translate(_LIGATURES) for half in _BROKEN.split(form)]
    if len(halves) == 2:
        from rolecast.english.frequency import zipf
        from rolecast.english.lemmas import is_word

        whole, are_words = "".join(halves), all(is_word(half) or half.lower() in NUMBERS for half in halves)
        if are_words and not is_word(whole) and zipf(whole) < MIN_ZIPF_OF_A_WORD:
            return "-".join(halves)
    return "".join(halves)
