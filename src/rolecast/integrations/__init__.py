"""rolecast inside other tools: spaCy and notebooks."""
