"""A row may give its event twice, in role columns and in a sentence. After an edit, the two may no longer agree."""

import re

from rolecast.english import heads
from rolecast.english.determiners import DETERMINERS
from rolecast.english.prepositions import PREPOSITIONS
from rolecast.events.vocabulary import Vocabulary

_WORD = re.compile(r"[^\W_]+")
_GAP = re.compile(r"_{2,}|\.{3}|…|\*{3}|\{[^{}]*\}|\[[^\[\]]*\]|<[^<>]*>|%s|\b(?:X+|MASK|BLANK|TARGET|FILLER)\b")
_UNFINISHED = DETERMINERS | PREPOSITIONS | {"the", "a", "an", "his", "her", "their"}


def is_frame(sentence: str) -> bool:
    """Whether a sentence leaves room for its filler: "The chef cut the bread with a ___", or "... with a"."""
    return bool(_GAP.search(sentence)) or sentence.rpartition(" ")[2].lower() in _UNFINISHED


def mentions(sentence: str, typed: str, is_verb: bool, vocabulary: Vocabulary) -> bool:
    """Whether a sentence holds some form of the main word of a typed phrase."""
    wanted, words = _WORD.findall(typed.lower()), _WORD.findall(sentence.lower())
    if not wanted:
        return typed in sentence
    main = vocabulary.main_verb(typed).split("-")[-1] if is_verb else heads.up_to_noun(wanted)[-1]
    if main in words or "".join(wanted) in words or wanted[0] in words * ("-" in typed):
        return True
    forms = _forms(main, vocabulary)
    return any(forms & _forms(word, vocabulary) for word in (*words, *map(str.__add__, words, words[1:])))


def _forms(word: str, vocabulary: Vocabulary) -> set[str]:
    """What a word may be a form of."""
    return {word, heads.TWO_VERBS.get(word, word), *vocabulary.lemmas_of(word)}
