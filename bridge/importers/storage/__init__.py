"""Foundry's folders and databases, which are only ever read."""
