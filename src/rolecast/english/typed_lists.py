"""A list of words as people type one: "cut paint stir", with commas, or a word on each line."""

import re
from collections.abc import Container

from rolecast.english.prepositions import PARTICLES, PREPOSITIONS

_ENTRY_END = re.compile(r"[,;|/\t\r\n]")
_WORD = re.compile(r"[^\W\d_](?:[\w'’-]*\w)?")  # no bullets, numbering or quotation marks
_AFTER_A_VERB = (PARTICLES | PREPOSITIONS) - {"like", "near", "using"}  # those three are verbs too
_NO_ENTRIES = frozenset({"a", "an", "the", "and", "or"})


def split_words(text: str, phrases: Container[str] = ()) -> list[str]:
    """The entries of a typed list, in order.

    Spaces part entries, as commas and lines do. But a particle or preposition stays with the word before it ("give
    up"), "to" stays with the word after it ("to saw"), and so do two words that are among `phrases` ("ice cream").

    >>> split_words("cut paint give up, to saw")
    ['cut', 'paint', 'give up', 'to saw']
    """
    entries: list[str] = []
    for stretch in _ENTRY_END.split(text):
        words = [word for word in _WORD.findall(stretch) if word.lower() not in _NO_ENTRIES]
        for place, word in enumerate(words):
            if place and _continues(entries[-1].lower(), word.lower(), place == len(words) - 1, phrases):
                entries[-1] += f" {word}"
            else:
                entries.append(word)
    return entries


def _continues(entry: str, word: str, is_last: bool, phrases: Container[str]) -> bool:
    if word == "to" and entry.startswith("to ") and not is_last:  # "to cut to paint"
        return False
    return entry == "to" or word in _AFTER_A_VERB or f"{entry} {word}" in phrases
