"""The fight around a move: turn order, actions and reactions, mounts and holds, pushes and damage."""
