"""The exact search behind the planner: one graph whose states are a place and what the turn has used."""
