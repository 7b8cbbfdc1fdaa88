"""Stand-ins for the labels that other readers of Gambit's formats refuse or confuse.

OpenSpiel plays the first of two moves with one label for both, and refuses escaped quotes. Gambit
refuses stray spaces and line breaks. A file's comment lists the true labels, so nothing is lost.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from urllib.parse import parse_qsl, urlencode

_HEADING = "gamecheck labels: "
_TROUBLESOME = str.maketrans({'"': "'", "\\": "/"})
_ACCENTS = re.compile("[\u0300-\u036f]")


def originals_in(comment: str) -> dict[str, str]:
    """The true label of each stand-in that a comment lists."""
    if not comment.startswith(_HEADING):
        return {}
    return dict(parse_qsl(comment.removeprefix(_HEADING), keep_blank_values=True))


def restored(labels: Sequence[str], originals: dict[str, str]) -> tuple[str, ...]:
    return tuple(map(originals.get, labels, labels) if originals else labels)


class StandIns:
    """Gives each stand-in one meaning in the whole file, and none the text of a true label."""

    def __init__(self, labels: Iterable[str], *, ascii_only: bool = False) -> None:
        self.originals: dict[str, str] = {}
        self._ascii_only = ascii_only
        self._taken = {"", "Chance", *labels}
        self._chosen: dict[tuple[str, int], str] = {}
        self._suffixes: Counter[str] = Counter()

    @property
    def comment(self) -> str:
        return _HEADING + urlencode(self.originals, safe="#'") if self.originals else ""

    def title(self, title: str) -> str:
        return self._stand_in(title, 1) if title else ""

    def players(self, labels: Iterable[str]) -> list[str]:
        """Gambit keeps the name Chance for itself."""
        return self.distinct(labels, reserved=["Chance"])

    def distinct(self, labels: Iterable[str], reserved: Iterable[str] = ()) -> list[str]:
        uses = dict.fromkeys(reserved, 1)
        names = []
        for label in labels:
            uses[label] = uses.get(label, 0) + 1
            names.append(self._stand_in(label, uses[label]))
        return names

    def _stand_in(self, label: str, use: int) -> str:
        if (label, use) not in self._chosen:
            name = stem = self._cleaned(label)
            if not name or name != label or use > 1:
                while name in self._taken:
                    self._suffixes[stem] += 1
                    name = f"{stem}#{self._suffixes[stem] + bool(stem)}"
                self._taken.add(name)
                self.originals[name] = label
            self._chosen[label, use] = name
        return self._chosen[label, use]

    def _cleaned(self, label: str) -> str:
        if self._ascii_only:
            letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", label))
            label = letters.encode("ascii", "replace").decode()
        visible = "".join(c if c.isprintable() else " " for c in label.translate(_TROUBLESOME))
        tidy = " ".join(visible.split())
        # OpenSpiel takes a quoted brace for the end of a list.
        return {"{": "(", "}": ")"}.get(tidy, tidy)
