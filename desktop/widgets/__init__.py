"""Small widgets and helpers that every part of the window shares."""
