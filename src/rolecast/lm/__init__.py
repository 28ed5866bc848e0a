"""Language models: the shipped trigrams."""
