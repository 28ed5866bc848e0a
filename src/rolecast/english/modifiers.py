"""Adverbs and adjectives, by where they may stand."""

FOCUSING = frozenset(
    "even just only especially particularly right not simply mainly partly also shortly long soon".split()
)
FLAT_ADVERBS = frozenset(
    "hard late near high short direct close deep free pretty just even most first last wide fair right wrong low "
    "sure well early daily likely only clean open straight loud tight".split()
)
INTENSIFIERS = frozenset("very too so quite rather extremely fairly pretty more most less".split())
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
