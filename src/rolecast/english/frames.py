"""Words that decide what a phrase is an argument of, and where a clause has a gap."""

from rolecast.english.pronouns import WH_WORDS
from rolecast.english.times import ADVERBIAL_NOUNS

# Prepositions that a verb or adjective may select, and that then add no meaning of their own; with the role each marks.
CASE_MARKERS = {
    "to": "Goal",
    "from": "Source",
    "for": "Purpose",
    "with": "Partner",
    "as": "Attribute",
    "of": "Topic",
    "about": "Topic",
    "on": "Topic",
    "in": "Target",
    "at": "Target",
}
# After these verbs a preposition keeps its meaning: "put it on the box" is not "put it in the box".
PLACING = frozenset(
    "be put place set keep leave stay remain live sit stand lie go come get move land arrive hang lay locate".split()
)
# "The way she left" lacks no object.
GAPLESS_NOUNS = ADVERBIAL_NOUNS - WH_WORDS | set("instant second period season date manner extent everywhere".split())
# "Easy to please": the subject is the infinitive's object.
TOUGH = frozenset(
    "easy hard difficult tough impossible simple fun pleasant expensive cheap safe dangerous painful tricky "
    "comfortable convenient interesting boring awkward".split()
)
# Adjectives that stand for a noun: "for many", "of the same".
QUANTITIES = frozenset("many much more most few fewer less little several enough other".split())
NEGATIONS = frozenset("not n't n’t nt never".split())
# With an object too, it is their subject who will act: "promised her to pay".
CONTROL_ACROSS_OBJECT = frozenset("promise vow threaten".split())
# They may interrupt the clause that they report: "The plan, she said, is sound".
REPORTING = frozenset(
    "say think believe guess suppose mean know hope add note explain write argue claim admit ask reply answer insist "
    "suggest warn recall continue feel imagine fear hear see".split()
)
# Where no roles are known, a phrase with one of these prepositions is taken for an argument.
USUALLY_SELECTED = frozenset("to of about from into with".split())
