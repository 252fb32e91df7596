"""Actors of the dnd5e system, from their source data to a creature's sheet."""
