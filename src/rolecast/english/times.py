"""Days, months and other words of time."""

DAYS = frozenset("monday tuesday wednesday thursday friday saturday sunday".split())
MONTHS = frozenset("january february march april may june july august september october november december".split())
TIME_NOUNS = frozenset("time day night week month year moment minute hour morning afternoon evening weekend".split())
DATE_WORDS = DAYS | MONTHS | TIME_NOUNS
NEAR_DAYS = frozenset("yesterday today tonight tomorrow".split())
# A time that opens with one of these needs no preposition.
BARE_TIMES = NEAR_DAYS | frozenset("last next this that every each all one".split())
AT_TIMES = frozenset(
    "noon midnight midday night dawn dusk sunrise sunset breakfast lunch dinner lunchtime bedtime christmas "
    "easter".split()
)
IN_TIMES = frozenset("morning afternoon evening spring summer autumn fall winter century".split())
# A relative clause on one of these often lacks an adverbial, not an object: "the day we met", "the way she sings".
ADVERBIAL_NOUNS = TIME_NOUNS | {"way", "reason", "place", "how", "why", "where", "when"}
CLOCK_WORDS = frozenset("am pm a.m. p.m. o'clock".split())
