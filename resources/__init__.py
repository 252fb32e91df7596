"""Data only: presets, complication tables, the sample campaign, templates and the icon."""
