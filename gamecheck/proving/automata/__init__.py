"""Decides formulas about the digits of numbers with finite automata, and proves what it finds."""
