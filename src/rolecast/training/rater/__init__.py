"""Training the rater."""
