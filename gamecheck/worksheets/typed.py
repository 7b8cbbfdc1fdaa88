"""Numbers, positions, payoffs and formulas, as students type them."""

import re
from collections.abc import Sequence

from ..analysis.typed_numbers import parse_natural, quoted
from ..errors import InputError
from ..games import Payoffs
from ..games.numbers import parse_number
from ..games.words import counted, listed

_GROUP = re.compile(r"\(([^()]*)\)")
_LIST = r"\d+(?:\s*(?:,|or)\s*\d+(?!\d|\s*(?:[-+*/%<>=!^&|n]|mod)))*"
_CONGRUENCE = re.compile(
    r"\bn\s*==?\s*(\d+(?:\s*(?:,|or)\s*\d+)*)\s*(?:\(mod\s*(\d+)\)|mod\s*(\d+))"
)
_PROGRESSION = re.compile(r"(?:\bn\s*==?\s*)?(\d+)\s*\*?\s*k\b(?:\s*\+\s*(\d+))?(\s*,)?")


def _items(text: str) -> list[str]:
    return [item for item in re.split(r"[\s,;|&]+", text) if item not in ("", "and", "or")]


def _tidied(text: str) -> str:
    return text.lower().translate(str.maketrans("[]{}−–", "()()--")).strip().removesuffix(".")


def whole_number(text: str) -> int:
    """A number or a product, perhaps worked out: `12`, `2 × 3 × 2`, or `2*3*2 = 12`."""
    result = re.sub(r"(?<=\d)\s*[x×·]\s*(?=\d)", "*", _tidied(text).rpartition("=")[2])
    return parse_natural(re.sub(r"\s*(?:(?:pure|reduced) )?strategies$|^step\s*", "", result))


def whole_numbers(text: str) -> list[int]:
    return [parse_natural(item) for item in _items(re.sub("[()]", " ", _tidied(text)))]


def _groups(text: str) -> list[list[str]]:
    """`(1, 2) (3, 4)`, or `1 2; 3 4`."""
    text = _tidied(text)
    if re.fullmatch(r"\(\s*\(.*\)\s*\)", text, re.DOTALL):
        text = text[1:-1]
    if not set(text) & set("()"):
        return list(filter(None, map(_items, re.split(r"[;|\n]|\band\b|\bor\b", text))))
    if stray := _items(_GROUP.sub(" ", text)):
        raise InputError(f"{quoted(stray[0])} is not inside a pair of brackets")
    return list(map(_items, _GROUP.findall(text)))


def positions(text: str) -> list[tuple[int, ...]]:
    if _tidied(text) == "none":
        return []
    return [tuple(map(parse_natural, group)) for group in _groups(text)]


def payoff_pairs(text: str) -> list[Payoffs]:
    groups = _groups(text)
    for group in groups:
        if len(group) != 2:
            raise InputError(
                f"{quoted(', '.join(group))} is {counted(len(group), 'number')}, not a pair"
            )
    return [tuple(map(parse_number, group)) for group in groups]


def values_of(names: Sequence[str], text: str) -> tuple[int, ...]:
    """`b = 2, a = 1`, or just `1, 2` in the order of the names."""
    naming = r"\b([a-z])\s*=\s*"
    given = re.findall(naming, _tidied(text))
    values = whole_numbers(re.sub(naming, " ", _tidied(text)))
    if len(values) != len(names) or (given and sorted(given) != sorted(names)):
        each = "each of " * (len(names) > 1)
        raise InputError(f"give one value for {each}{listed(names)}")
    return tuple(values[(given or list(names)).index(name)] for name in names)


def python_formula(text: str) -> str:
    """Blackboard notation, such as `n mod 7 = 0 or 2` or `7k, 7k + 2`, in Python's syntax."""
    text = _tidied(text)
    for sign, spelt in {"≤": "<=", "≥": ">=", "≠": "!=", "∈": " in ", "≡": "="}.items():
        text = text.replace(sign, spelt)
    text = text.replace("&&", " and ").replace("||", " or ")
    text = _CONGRUENCE.sub(r"n % \2\3 = \1", text)
    text = _PROGRESSION.sub(_on_the_progression, text)
    text = re.sub(r"(?<![a-z])mod(?![a-z])", "%", text)
    text = re.sub(r"(?<![<>=!])=(?!=)", "==", text)
    # Python would read `n % 7 == 0 or 2` as always true, which no student means.
    return re.sub(
        rf"==\s*({_LIST})|\bin\s*\(\s*(\d+)\s*\)",
        lambda found: (
            f" in ({', '.join(_items(found[1] or found[2]))},)"
            if found[2] or not found[1].isdigit()
            else found[0]
        ),
        text,
    )


def _on_the_progression(found: re.Match[str]) -> str:
    """`7k + 2`, for some natural k."""
    step, start = found[1], found[2] or "0"
    condition = f"n % {step} = {start} % {step}"
    if parse_natural(start) >= parse_natural(step):
        condition = f"n >= {start} and {condition}"
    return f"({condition})" + " or " * bool(found[3])
