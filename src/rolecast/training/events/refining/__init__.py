"""The second stage of the event model: corrections from larger language models."""
