"""Everything that knows Foundry VTT: its files, the link to a running game, and the module."""
