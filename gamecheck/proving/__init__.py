"""Proofs with no proof written. `reading` is trusted; the rest is search that ends in the kernel."""
