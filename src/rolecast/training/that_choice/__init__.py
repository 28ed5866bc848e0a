"""The recipes for the choosers of *that*. They need NumPy and SciPy only."""
