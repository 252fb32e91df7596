"""The page on which a chase is set up."""
