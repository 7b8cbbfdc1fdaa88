"""Claims about gamecheck's own code, and not about games. Every module here is searched."""
