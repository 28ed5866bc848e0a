"""Prepositions, and the particles of verbs such as *pick up*."""

PARTICLES = frozenset("up down out off away back over on in around along through apart aside together".split())
PREPOSITIONS = frozenset(
    "aboard about above across after against along alongside among around as at before behind below beneath beside "
    "between beyond by despite down during for from in inside into like near of off on onto out outside over past "
    "since through throughout to toward towards under underneath until up upon using via with within without".split()
)
SETTINGS = frozenset("with in at on during".split())
LONG_PREPOSITIONS = frozenset(
    {"next to", "close to", "prior to", "out of", "ahead of", "because of", "in front of", "on top of", "away from"}
)
# "Turn on the light", but "rely on the light".
PARTICLES_OR_PREPOSITIONS = frozenset("on in over through around along".split())
NEVER_STRANDED = frozenset(
    "during since despite until throughout via using within without than as among between except".split()
)
# A preposition stays before these: "to what extent", never "what extent … to".
ABSTRACT_SETTINGS = frozenset(
    "way manner extent degree sense respect circumstance condition time age point year month day".split()
)
# Places that need no preposition.
BARE_PLACES = frozenset("here there outside inside upstairs downstairs abroad outdoors indoors nearby".split())
# Without a noun after it, one of these has been stranded: "it was dealt with".
NEVER_ADVERBS = frozenset("to with for of at from into upon against".split())
# These say where something is, and not where it goes.
LOCATIVES = frozenset("in on at inside under within upon near behind beside".split())
# After "by", these name a means and not an agent: "sent by post".
MEANS_AFTER_BY = frozenset("air airmail email fire force hand letter mail post rail sea telegram text".split())
