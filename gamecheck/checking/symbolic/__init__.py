"""Runs ordinary Python on unknown payoffs, once for each way that its comparisons can go."""
