"""Chases: the track, its complications and its odds."""
