"""How plausible a whole sentence is, as the mean rating of a norming study."""
