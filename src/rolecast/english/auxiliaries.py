"""Modals and the other auxiliary verbs, with their short forms."""

MODALS = frozenset("can could may might must shall should will would ought".split())
PAST_MODALS = {"can": "could", "may": "might", "shall": "should", "will": "would"}
CLIPPED = {"can": "ca", "will": "wo", "am": "are"}  # before n't
NEVER_CONTRACTED = frozenset("may might shall ought".split())
