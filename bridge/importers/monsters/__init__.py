"""Monsters from outside Foundry: stat blocks, notes, lists, and the bestiary that comes in the box."""
