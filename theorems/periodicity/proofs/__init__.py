"""The proofs, for every size."""
