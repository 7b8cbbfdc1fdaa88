"""A take-away game of your own, for `gamecheck analyse` and `gamecheck conjecture`."""


def options(n):
    """Take 1 or 2 from an even heap, and 1 or 4 from an odd one."""
    amounts = (1, 2) if n % 2 == 0 else (1, 4)
    return [n - amount for amount in amounts if amount <= n]
