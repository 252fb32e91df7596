"""What movement costs, and what a turn can pay for."""
