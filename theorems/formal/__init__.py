"""The games in the logic: the definitions that proofs are about.

The files that end in `_compared` run those definitions beside the solver.
"""

from collections.abc import Callable, Iterable
from typing import Any

from gamecheck.logic import Defined

Search = dict[Defined, Callable[..., Iterable[Any]]]
"""For each quantified definition, a function from its arguments to the values to try."""
