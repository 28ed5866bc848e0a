"""Derivations as CCGbank has them: its categories, its rules and its `.auto` files."""
