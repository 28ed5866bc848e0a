"""Words that are hardly ever the verb of an event or the head of one of its participants."""

from rolecast.english.auxiliaries import MODALS
from rolecast.english.conjunctions import COORDINATORS, SUBORDINATORS
from rolecast.english.determiners import DETERMINERS
from rolecast.english.prepositions import PREPOSITIONS
from rolecast.english.pronouns import WH_WORDS

_ARTICLES_AND_POSSESSIVES = frozenset("a an the my your his its our their 's '".split())
_AUXILIARIES = frozenset("be am is are was were been being have has had having do does did 'm 're 've 'll 'd".split())
_NEGATION = frozenset("not n't ca wo".split())

FUNCTION_WORDS = _ARTICLES_AND_POSSESSIVES.union(
    _AUXILIARIES, _NEGATION, COORDINATORS, DETERMINERS, MODALS, PREPOSITIONS, SUBORDINATORS, WH_WORDS
) - {"using"}
