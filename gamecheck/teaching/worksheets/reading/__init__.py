"""From what a student types to what she means: tokens, clauses, one grammar, then readings."""
