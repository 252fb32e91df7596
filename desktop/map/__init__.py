"""The map view that the tabs share, and what can be drawn on it."""
