"""A text as the rater sees it, in training and in use."""

import re
import unicodedata

from rolecast.core.sentence import PLAIN

WORD = re.compile(r"\w+(?:['’.-]\w+)*")
# How experiment files mark regions and critical words: "The dog | bit | the_man", "the *man*", "the <b>man</b>".
_MARKUP = re.compile(r"[|^*_]|(?<= )/(?= )|</?(?:b|i|u|em|strong|br)>")


def tidy(text: str) -> str:
    """The text without the accidents of typing, which shouldn't move a rating: spacing, capitals, a missing stop."""
    plain = unicodedata.normalize("NFKC", text.translate(PLAIN))
    plain = "".join(letter for letter in plain if unicodedata.category(letter) not in ("Cf", "Cs"))  # invisible
    plain = " ".join(_MARKUP.sub(" ", plain).split())
    plain = re.sub(r" (?=[.,;:!?]+(?: |$)|(?:n't|'s|'re|'ve|'ll|'d|'m)\b)", "", plain)  # tokenized text
    if plain.isupper() or (plain.istitle() and len(plain.split()) > 3):
        plain = plain.lower()
    return plain[:1].upper() + plain[1:] + "." * plain[-1:].isalnum()
