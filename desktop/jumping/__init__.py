"""The Jumping tab."""
