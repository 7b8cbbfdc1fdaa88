"""Proofs with no proof written. `reading` is trusted; the rest is search for kernel steps."""
