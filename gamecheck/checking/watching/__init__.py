"""Runs a predicate under watch: its steps are counted, and its comparisons noted."""
