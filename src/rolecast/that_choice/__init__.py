"""Optional *that*: finding complement clauses, their predictors, and the choosers."""
