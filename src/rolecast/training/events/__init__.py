"""The event model's recipe."""
