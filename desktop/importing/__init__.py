"""Bringing files into the campaign."""
