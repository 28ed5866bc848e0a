"""Choosing categories for the nodes of a form, so that a large grammar can realize it."""
