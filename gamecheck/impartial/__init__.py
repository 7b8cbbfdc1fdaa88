"""Questions about impartial games: positions, periods and conjectures."""
