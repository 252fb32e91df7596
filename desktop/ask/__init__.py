"""Rulings asked for as JSON, with no window."""
