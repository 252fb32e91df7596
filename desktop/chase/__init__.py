"""The Chase tab."""
