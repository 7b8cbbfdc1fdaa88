"""What the readers of numbers share."""

import re

from .parsing import RELATIONS

HEAD_COUNT = ("!,/and/or/number number counted => $1 $3", "!,/and/or number noun counted => $1 $3")
"""The 3 in `3 moves: …` is no part of the list."""
ANGLE_BRACKETS = (
    "< number , => ( $2 $3",
    "< - number , => ( $2 $3 $4",
    "number > !number => $1 ) $3",
)

BETWEEN = re.compile(r"between\s+(\d+)\s+and\s+(\d+)", re.IGNORECASE)

IN_A_FORMULA = {"+", "*", "/", "^", "xor", "mod", "%", "-", *RELATIONS.split("/")} - {"→"}
BOUNDS = ("≠", "<", "≤", ">", "≥", "not")
NO_NUMBER = "there is no number in it"


def with_thousands(text: str) -> str:
    return re.sub(r"(?<![\d,])\d{1,3}(,\d{3})+(?!,?\d)", lambda x: x[0].replace(",", ""), text)
