"""What a path costs, its reasons and faults, and the referee."""
