"""How creatures get from one place to another, however many turns it takes."""
