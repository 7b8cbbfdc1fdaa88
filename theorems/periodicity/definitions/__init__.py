"""The definitions that the proofs are about."""
