"""Files and folders to creatures, scenes, tokens, tables and pictures. Start at `catalogue`."""
