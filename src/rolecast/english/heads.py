"""The word that a typed phrase is about: *officer* in "a police officer", *cut* in "didn't cut"."""

from rolecast.english.auxiliaries import MODALS
from rolecast.english.determiners import DETERMINERS
from rolecast.english.modifiers import SENTENCE_ADVERBS
from rolecast.english.prepositions import PREPOSITIONS
from rolecast.english.pronouns import PRONOUNS
from rolecast.english.writing import NEGATED_AUXILIARIES

# Each is a verb of its own ("to saw a log"), and also a past form of another ("saw a film").
TWO_VERBS = dict(
    pair.split("/")
    for pair in "saw/see found/find fell/fall felt/feel lay/lie wound/wind ground/grind bore/bear bound/bind "
    "smelt/smell rent/rend slew/slay".split()
)

BEFORE_BARE_VERB = MODALS | {"to", "do", "does", "did"}
BEFORE_PARTICIPLE = frozenset("be is are am was were been being has have had having get gets got ai".split())
_BEFORE_TO = frozenset("going used about able need needs".split())  # "is going to cut"
_VERBS_IN_LY = frozenset(
    "ally apply bully comply dally fly imply multiply ply rally rely reply sully supply tally".split()
)
_NEGATIVES = {"cannot": "can", "can't": "can", "cant": "can", "won't": "will", "wont": "will", "shan't": "shall"}
_NOUN_OPENERS = DETERMINERS | {"the", "a", "an"} | {forms[2] for forms in PRONOUNS.values()}
_RELATIVES = frozenset({"who", "that", "which"})
_AFTER_A_NOUN = (PREPOSITIONS - {"down", "up", "off", "out", "over", "past", "inside", "outside"}) | _RELATIVES


def auxiliary(word: str) -> str | None:
    """The auxiliary that a word is, without any "n't"; or None."""
    if word.endswith("nt") and word[:-2] in NEGATED_AUXILIARIES - {"ca", "wo"}:
        return word[:-2]
    word = _NEGATIVES.get(word, word.removesuffix("n't"))
    return word if word in BEFORE_BARE_VERB or word in BEFORE_PARTICIPLE else None


def leads_to_verb(word: str, following: str) -> bool:
    """Whether a word only stands before the main verb, as an auxiliary, "not" or an adverb does."""
    if following in _NOUN_OPENERS:  # "do the dishes"
        return False
    is_adverb = word in SENTENCE_ADVERBS or (word.endswith("ly") and word not in _VERBS_IN_LY)
    return is_adverb or auxiliary(word) is not None or (word in _BEFORE_TO and following == "to")


def up_to_noun(words: list[str]) -> list[str]:
    """A noun phrase without what opens it or follows its head: "with a cup of tea" gives "cup"."""
    while len(words) > 1 and (words[0] in _NOUN_OPENERS or words[0] in PREPOSITIONS):
        words = words[1:]
    return words[: next((place for place, word in enumerate(words) if place and word in _AFTER_A_NOUN), None)]


def of_compound(word: str) -> str:
    """The head of a hyphenated noun: its last part, but *mother* in "mother-in-law"."""
    parts = word.split("-")
    return parts[0] if len(parts) > 2 and parts[1] in _AFTER_A_NOUN else parts[-1]
