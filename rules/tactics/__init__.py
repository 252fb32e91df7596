"""Questions that are answered by asking the board several times."""
