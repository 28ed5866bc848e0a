"""The predictors of Levy & Jaeger (2007) and Wasow, Jaeger & Orr (2011), as columns for a corpus study."""

import math
from typing import TypedDict

from rolecast.english import determiners
from rolecast.that_choice.predictors import plain
from rolecast.that_choice.site import Site
from rolecast.that_choice.verbs import Verbs

_MODIFIER_TAGS = ("NN", "JJ", "CD", "RBS", "RBR", "HYPH", "``", "''")
_LONGEST_PHRASE = 8  # words before its noun
_KINDS = {"the": "definite", "a": "indefinite", "an": "indefinite"}


class RelativePredictors(TypedDict):
    head_noun: str
    noun_frequency: float
    relative_bias: float
    information: float
    determiner: str
    unique: int


def phrase_start(site: Site) -> int:
    """The first word of the head noun's phrase, by tags alone so that every source of trees gives the same."""
    first = site.verb
    while first > max(site.verb - _LONGEST_PHRASE, 0) and site.words[first][1] not in ("DT", "PRP$", "POS"):
        tag = site.words[first - 1][1]
        # A participle or an adverb is inside the phrase only if the phrase has begun before it.
        inside = first > 1 and site.words[first - 2][1] in ("DT", "PRP$", "POS", "JJ", "HYPH")
        if not (tag.startswith((*_MODIFIER_TAGS, "DT", "PRP$", "POS")) or (inside and tag in ("VBN", "VBG", "RB"))):
            break
        first -= 1
    return first


def _determiner(site: Site, first: int) -> str:
    word, tag = plain(site, first), site.words[first][1]
    if first == site.verb or tag not in ("DT", "PRP$", "POS"):
        return "none"
    if tag != "DT":
        return "possessive"
    return _KINDS.get(word) or ("demonstrative" if word in determiners.DEMONSTRATIVES else "quantifier")


def predictors(site: Site, nouns: Verbs) -> RelativePredictors:
    first, bias = phrase_start(site), nouns.complement_bias(site.lemma)
    phrase = range(first, site.verb + 1)
    unique = any(plain(site, n) in determiners.SINGLING_OUT or site.words[n][1] in ("JJS", "RBS") for n in phrase)
    return {
        "head_noun": site.lemma,
        "noun_frequency": nouns.frequency(site.lemma),
        "relative_bias": bias,
        "information": -math.log2(bias),
        "determiner": _determiner(site, first),
        "unique": int(unique),
    }
