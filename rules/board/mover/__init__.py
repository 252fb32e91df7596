"""The board as one mover finds it: what each place costs, who is in the way, and who threatens it."""
