"""P- and N-positions."""

ORDER = 80
