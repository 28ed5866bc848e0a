"""Plain data and errors. Imports nothing else from rolecast."""
