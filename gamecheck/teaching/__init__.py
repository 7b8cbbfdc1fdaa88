"""Course material: the book, and worksheets with their marking."""
