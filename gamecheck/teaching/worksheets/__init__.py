"""Worksheets with a variant for each student, their keys, and the grading of the answers."""
