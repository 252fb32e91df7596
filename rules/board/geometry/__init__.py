"""Grids, walls, lines and bodies, with no creature's rules in them."""
