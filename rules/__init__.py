"""The game: every rule, and nothing that touches a window, socket, file or clock."""
