"""The page on which a chase is played."""
