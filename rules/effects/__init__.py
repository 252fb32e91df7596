"""What features, spells and zones do to movement, as typed data."""
