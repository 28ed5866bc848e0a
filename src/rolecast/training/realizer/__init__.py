"""Training the realizer: its lexicon, its ordering network and the global ranker. None of it needs torch."""
