"""The game: every rule, and nothing that touches a window, socket, file or clock.

docs/architecture.md lists the modules that other programs may rely on. The rest are private.
"""
