"""Commands that are printed for the user to paste into a shell."""

import re
import shlex
import sys


def command_line(*words: str) -> str:
    """On Windows the quotes are double, as cmd takes single ones for text."""
    if sys.platform == "win32":
        return " ".join(map(_quoted_for_windows, words))
    return shlex.join(words)


def _quoted_for_windows(word: str) -> str:
    if re.fullmatch(r"[\w.:/\\-]+", word):
        return word
    # Backslashes are escapes only before a quote. Doubling one keeps cmd inside the quotes.
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'
