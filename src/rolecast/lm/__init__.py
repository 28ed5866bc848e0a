"""Language models: the shipped trigrams, and causal models from Hugging Face."""
