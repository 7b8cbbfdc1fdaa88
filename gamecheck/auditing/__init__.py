"""Checks a solver that someone else wrote."""
