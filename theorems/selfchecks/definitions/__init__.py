"""The definitions that proofs are about, run beside the solver."""

from collections.abc import Callable, Iterable
from typing import Any

from gamecheck.logic import Defined

Search = dict[Defined, Callable[..., Iterable[Any]]]
"""For each quantified definition, a function from its arguments to the values to try."""

LONG_SEARCH = (150_000, 200_000, 5_000_000)
"""For the comparisons that stay cheap on large cases."""
