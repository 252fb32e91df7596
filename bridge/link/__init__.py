"""The link to a running Foundry: who may connect, who acts, and what becomes of each command."""
