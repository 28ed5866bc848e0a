"""The papers' tables and their statistics."""
