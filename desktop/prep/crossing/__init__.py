"""“Who can cross?”: each creature's best way between two points of a map."""
