"""Between the running game and Headlong's values: reports one way, commands the other."""
