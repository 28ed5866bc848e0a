"""Function words, which are hardly ever the verb of an event or the head of one of its participants."""

from rolecast.english.auxiliaries import AUXILIARY_FORMS, MODALS, SHORT_FORMS
from rolecast.english.conjunctions import COORDINATORS, SUBORDINATORS
from rolecast.english.determiners import DETERMINERS
from rolecast.english.prepositions import PREPOSITIONS
from rolecast.english.pronouns import WH_WORDS

_ARTICLES_AND_POSSESSIVES = frozenset("a an the my your his its our their 's '".split())
_AUXILIARIES = {*AUXILIARY_FORMS, *SHORT_FORMS.values(), "having"}
_NEGATION = frozenset("not n't ca wo".split())

FUNCTION_WORDS = _ARTICLES_AND_POSSESSIVES.union(
    _AUXILIARIES, _NEGATION, COORDINATORS, DETERMINERS, MODALS, PREPOSITIONS, SUBORDINATORS, WH_WORDS
) - {"using"}
# By Penn Treebank tag, the words that need no tagger.
CLOSED_CLASSES = {
    "PRP": "i me you he him she her it we us they them",
    "PRP$": "my your his its our their",
    "DT": "a an the this that these those every each some no all both another",
    "MD": "can could may might must shall should will would",
    "CC": "and or but",
    "TO": "to",
    "EX": "there",
    "RB": "not n't",
    "VBZ": "is has does",
    "VBP": "am are",
    ".": ". ? !",
    ",": ",",
}
_FULL_BE = {form for form, (lemma, _) in AUXILIARY_FORMS.items() if lemma == "be"}
BE = frozenset(_FULL_BE | {"'s", "'re", "'m", "’s", "’re", "’m"})
