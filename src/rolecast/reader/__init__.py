"""Text to sentences with trees, predicates and events."""
