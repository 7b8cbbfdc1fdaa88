"""A formula in the heaps: its text, its value, and its meaning to the kernel and to Z3."""
