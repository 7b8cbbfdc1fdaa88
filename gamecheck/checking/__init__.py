"""Claims, the engines that check them, and the evidence that results."""
