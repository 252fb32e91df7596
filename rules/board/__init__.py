"""Movement on a map: grids, bodies, walls, terrain and the route search."""
