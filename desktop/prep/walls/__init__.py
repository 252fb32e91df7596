"""Drawing walls, selecting them, and turning their outlines into terrain."""
