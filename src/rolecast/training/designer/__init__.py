"""The recipe of the `nouns` part: WordNet's classes and a corpus's counts. Needs no torch."""
