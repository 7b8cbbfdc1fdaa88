"""Faster ways to the plain solver's answers. The `fast.` claims compare each with that solver."""
