"""The Prep tab."""
