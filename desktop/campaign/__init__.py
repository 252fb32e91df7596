"""The campaign: its documents, actions, undo and file. No widgets."""
