"""The games in the logic: the definitions that proofs are about, compared with the solver."""
