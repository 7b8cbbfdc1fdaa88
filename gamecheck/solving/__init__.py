"""Game trees beyond the reference solver: faster ways, and all that `solve` explains."""
