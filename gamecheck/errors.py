"""The errors that are the input's fault, not the program's."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Bad input, with its place and cause.

    The message gives the place and the cause, and needs no traceback.
    """


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append to a message about a misspelt word; empty if nothing is close."""
    close = get_close_matches(word, list(map(str, known)), n=1)
    return f" Did you mean {close[0]!r}?" if close else ""
