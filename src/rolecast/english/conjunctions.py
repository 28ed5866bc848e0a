"""The words that join phrases and clauses."""

COORDINATORS = frozenset("and or but nor yet plus & /".split()) | {"as well as", "rather than"}
SUBORDINATORS = frozenset("while whilst when whenever if unless though although once whether because".split())
BEFORE_INFINITIVE = frozenset({"in order", "so as", "as", "than"})
