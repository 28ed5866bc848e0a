"""The page that `rolecast serve` shows, and its JSON API: a thin front end over the public functions."""
