"""`surprisal`: word-by-word predictors of reading time, for the user's own table."""
