"""The event model: fit, predict, embed."""
