"""One module per method of checking."""
