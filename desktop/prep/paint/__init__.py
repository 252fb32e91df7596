"""The paints, their swatches, and the tool that puts them on by hand."""
