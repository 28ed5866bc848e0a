"""The averaged perceptron, the trigram models, and the global ranker that joins them."""
