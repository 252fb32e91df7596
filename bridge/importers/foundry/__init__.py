"""Foundry's own documents, whether they come from a file or from a running game."""
