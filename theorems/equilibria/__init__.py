"""Nash equilibria and subgame perfection."""

ORDER = 40
