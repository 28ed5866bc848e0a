"""What rolecast knows of English words: inflection, lemmas, word classes and lists, each once."""
