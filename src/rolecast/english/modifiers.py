"""Adverbs and adjectives, by where they may stand."""

FOCUSING = frozenset(
    "even just only especially particularly right not simply mainly partly also shortly long soon".split()
)
FLAT_ADVERBS = frozenset(
    "hard late near high short direct close deep free pretty just even most first last wide fair right wrong low "
    "sure well early daily likely only clean open straight loud tight".split()
)
DEGREE_WORDS = frozenset("very so extremely fairly".split())  # always right before their adjective
INTENSIFIERS = DEGREE_WORDS | frozenset("too quite rather pretty more most less".split())
POSTVERBAL = frozenset(
    "outside inside home late early fast hard abroad upstairs downstairs outdoors indoors alone".split()
)
POSTPOSED = frozenset(
    "available possible present involved enough alone today tomorrow yesterday tonight online overall".split()
)
SENTENCE_ADVERBS = frozenset(
    "also still always never often already now then probably actually just usually sometimes certainly definitely "
    "however therefore currently perhaps indeed not here there when where why once ever simply "
    "generally apparently".split()
)
PREVERBAL = frozenset("never always seldom rarely hardly scarcely barely".split())
# At the front of a clause, these put the auxiliary before the subject: "Never have I seen it".
INVERTING = (PREVERBAL - {"always"}) | {"not only", "nor", "neither", "nowhere", "little"}
# "Not really" and "really not" mean different things.
SCOPED = frozenset(
    "just only really always even necessarily still definitely simply certainly probably actually entirely "
    "completely totally often usually clearly obviously exactly also deliberately intentionally".split()
)
# These can modify a preposition or conjunction: "right after", "even if".
BEFORE_MARKER = frozenset(
    "even just only especially particularly right simply mainly partly shortly long soon immediately well "
    "directly straight largely primarily".split()
)
# The order of adjectives before a noun: "a big old red wooden box".
ADJECTIVE_ORDER = tuple(
    frozenset(words.split())
    for words in (
        "big small large huge tiny tall short enormous giant massive",
        "old new young ancient antique modern",
        "round square oval rectangular triangular",
        "red blue green yellow black white brown grey gray purple pink orange",
        "American British Chinese Dutch English French German Greek Indian Irish Italian Japanese Mexican Russian "
        "Spanish Swedish Swiss",
        "wooden woolen woollen plastic metal leather cotton silk wool steel ceramic brick stone",
    )
)
NEGATIVES = (PREVERBAL - {"always"}) | {"no", "nobody", "nothing", "none", "nowhere", "neither", "no one"}
# At the front these comment on a whole sentence; by the verb they mean something else: "Sadly, she sang".
COMMENTING = frozenset(
    "hopefully naturally surprisingly clearly frankly honestly sadly happily strangely oddly seriously "
    "curiously rather well still".split()
)
