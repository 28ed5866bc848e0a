"""The stimulus designer: from a list of verbs to matched, counterbalanced sentences."""
