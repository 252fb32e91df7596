"""The roster of creatures, and the editor for their sheets."""
