"""Groups."""

ORDER = 90
