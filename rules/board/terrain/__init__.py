"""Paint, regions, zones and floors, compiled."""
