"""The work behind the routes. Each task takes a body, the model folder, and a function to report progress to."""
