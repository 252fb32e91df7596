"""Pushes, pulls and falls."""
