"""Prepositions, and the particles of verbs such as *pick up*."""

PARTICLES = frozenset("up down out off away back over on in around along through apart aside together".split())
PREPOSITIONS = frozenset(
    "aboard about above across after against along alongside among around as at before behind below beneath beside "
    "between beyond by despite down during for from in inside into like near of off on onto out outside over past "
    "since through throughout to toward towards under underneath until up upon using via with within without".split()
)
SETTINGS = frozenset("with in at on during".split())
