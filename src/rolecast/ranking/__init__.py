"""The averaged perceptron, logistic regression, and the ranker that both realizers use."""
