"""The plugin makes a test of each claim and method, so `pytest -k bouton` checks Bouton's."""

from gamecheck.catalogue import catalogue

CLAIMS = catalogue()
