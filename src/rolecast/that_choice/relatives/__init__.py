"""Relative clauses whose *that* can be left out, as in "the book (that) I read"."""
