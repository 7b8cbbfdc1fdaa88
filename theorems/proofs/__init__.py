"""The proofs for every size, one file per topic."""
