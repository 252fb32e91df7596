"""The effects that the GM makes, and the list of a creature's features."""
