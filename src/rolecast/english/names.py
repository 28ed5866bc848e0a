"""Telling a person's name from other noun phrases, by what it is not."""

from rolecast.english import heads
from rolecast.english.lemmas import by_dictionary, is_word
from rolecast.english.noun_classes import noun_classes
from rolecast.english.pronouns import PRONOUNS

_PRONOUNS = frozenset(map(str.lower, PRONOUNS)) | {"someone", "somebody", "everyone", "everybody", "nobody", "people"}


def may_be_name(phrase: str) -> bool:
    """True of "Rose", "Ben Okafor" and "priya"; false of "rose", "Chef", "Dogs", "The Dane" and "She"."""
    words = phrase.lower().split()
    if not 0 < len(words) < 4 or heads.up_to_noun(words) != words or words[-1] in _PRONOUNS:
        return False
    classes = noun_classes().get(words[-1])
    if not all(word[0].isupper() for word in phrase.split()):
        return classes is None and not is_word(words[-1])
    if classes is None and by_dictionary(words[-1], "NNS") in noun_classes():  # a plural
        return False
    return not {"person", "animal"}.intersection(classes or ())
