"""The Nim group."""

ORDER = 100
