"""The Movement tab."""
