"""Plumbing: child processes, files, progress, and the code that users bring."""
