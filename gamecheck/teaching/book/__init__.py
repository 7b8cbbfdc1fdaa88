"""The proof book: course material whose figures, numbers and statuses come from a run."""
