"""Tokens: pitch accents, boundary tones, and the open classes that a lexicon lists as `[*NUM*]` and the like."""

import re
from collections.abc import Callable

from rolecast.core.errors import InputError

MAX_TOKENS = 100
MAX_LETTERS = 300
_ACCENT = re.compile(r"(?<=.)_(?:!?[HL]\+)?!?[HL]\*(?:\+!?[HL])?$")
_TONE = re.compile(r"[HL]|[HL]?-?[HL]%")
_NUMBER = r"[-+]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?"
_OPEN_CLASSES = {
    "[*DATE*]": re.compile(r"(?:\d{4}|\*)[.-]\d\d?[.-]\d\d?"),
    "[*TIME*]": re.compile(r"(?:[01]?\d|2[0-4]):[0-5]\d"),
    "[*NUM*]": re.compile(_NUMBER),
    "[*DUR*]": re.compile(r"(?i)(?=.)(?:PT)?(?:\d+H)?(?:\d+M)?(?:\d+S)?(?<=[HMS])"),
    "[*AMT*]": re.compile(rf"[$£€¥]{_NUMBER}|{_NUMBER}(?:_?[A-Z]{{3}}|_(?:dollars?|pounds?|euros?))"),
}
_CLITIC = re.compile(r"(.+?)(n't|'(?:s|re|ve|ll|d|m)|[.,;:!?])")


def split_accent(token: str) -> tuple[str, str]:
    """`flight_H*` is `flight` and `_H*`."""
    match = _ACCENT.search(token)
    return (token[: match.start()], match[0]) if match else (token, "")


def is_tone(token: str) -> bool:
    return bool(_TONE.fullmatch(token))


def open_class(word: str) -> str | None:
    """The lexicon's name for a number, time, date, duration or amount."""
    return next((name for name, pattern in _OPEN_CLASSES.items() if pattern.fullmatch(word)), None)


def tokenize(text: str, known: Callable[[str], object]) -> list[str]:
    """Split at spaces; a piece that the lexicon lacks also loses its punctuation and clitics."""
    tokens: list[str] = []
    for piece in text.split():
        if len(piece) > MAX_LETTERS:
            raise InputError(f"a word is longer than the limit of {MAX_LETTERS} characters")
        endings: list[str] = []
        piece = piece if known(piece) else piece.replace("’", "'")
        while len(endings) < 4 and not known(piece) and (match := _CLITIC.fullmatch(piece)):
            piece = match[1]
            endings.insert(0, match[2])
        tokens += [piece, *endings]
        if len(tokens) > MAX_TOKENS:
            raise InputError(f"the sentence is longer than the limit of {MAX_TOKENS} tokens")
    return tokens
