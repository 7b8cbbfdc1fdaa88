"""From Python to logic. A misreading would be a false theorem, so what is not known is declined."""
