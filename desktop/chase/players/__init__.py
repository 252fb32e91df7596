"""The chase as the players see it and take part in it: on their own Foundry pages, or on a shared screen."""
