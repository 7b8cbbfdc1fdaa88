"""Game trees."""

ORDER = 20
