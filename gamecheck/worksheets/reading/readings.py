"""An answer gets a mark only if every way of reading it earns the same one."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from ...analysis.typed_numbers import quoted
from ...errors import InputError
from ..question import Undecided, Wrong
from .clauses import Clause, joined
from .tokens import Token

T = TypeVar("T")
Interpreter = Callable[[list[Token]], Sequence[T]]


class Reading(NamedTuple, Generic[T]):
    """`doubt` is a word that was passed over, though it might have made the answer right."""

    meaning: T | Wrong
    doubt: str = ""


def judge(
    read: Callable[[str], Sequence[Reading[T]]], check: Callable[[T], None], text: str
) -> None:
    """Returns if the answer is right, and otherwise raises as `Part.check` does."""
    readings = read(text)
    meanings = list({repr(each.meaning): each.meaning for each in readings}.values())
    faults = [_fault(check, meaning) for meaning in meanings]
    if len(set(map(type, faults))) > 1:
        one = meanings[0]
        other = next(
            m for m, f in zip(meanings, faults, strict=True) if type(f) is not type(faults[0])
        )
        raise InputError(
            f"it can be read as {_shown(one)} or as {_shown(other)}, and the mark depends on which"
        )
    if isinstance(faults[0], Wrong) and all(each.doubt for each in readings):
        raise InputError(f"the part with {quoted(readings[0].doubt)} is not understood")
    if faults[0]:
        raise faults[0]


def _fault(check: Callable[[T], None], meaning: T | Wrong) -> Exception | None:
    if isinstance(meaning, Wrong):
        return meaning
    try:
        check(meaning)
    except (Wrong, Undecided) as fault:
        return fault
    return None


def _shown(meaning: object) -> str:
    if isinstance(meaning, Wrong):
        return f"a slip ({meaning})"
    if isinstance(meaning, tuple):
        return f"({', '.join(map(_shown, meaning))})"
    if isinstance(meaning, list):
        return " ".join(map(_shown, meaning)) or "none"
    return str(meaning)


def readings_of(
    clauses: Sequence[Clause], interpret: Interpreter[T], *, is_a_list: bool = False
) -> list[Reading[T]]:
    """The plain clauses are read alone, and again with those that may belong to the answer.

    A remark counts where nothing else answers. It can also hold further items of a list.
    """
    faults: list[InputError] = []

    def read(chosen: Sequence[Clause]) -> list[Reading[T]]:
        left_out = [each for each in clauses if each.role != "reason" and each not in chosen]
        doubtful = [
            each for each in chosen if each.role != "plain" and each.has("number", "letters")
        ]
        doubtful += [each for each in left_out if each.has("number") and is_a_list]
        doubt = next(map(_passed_over, doubtful), "")
        try:
            return [Reading(meaning, doubt) for meaning in interpret(joined(chosen))]
        except Wrong as slip:
            return [Reading(slip, doubt)]
        except InputError as fault:
            faults.append(fault)
            return []

    def with_roles(*roles: str) -> list[Clause]:
        return [each for each in clauses if each.role in roles]

    plain = with_roles("plain")
    found = read(plain) or read([each for each in plain if not each.aside or read([each])])
    found += read(with_roles("plain", "unclear"))
    if is_a_list or not found:
        found += read(with_roles("plain", "unclear", "remark"))
    if not (found or is_a_list):
        found = [reading for each in with_roles("plain", "unclear") for reading in read([each])]
    if found:
        return found
    if unclear := with_roles("unclear"):
        raise InputError(f"{quoted(_passed_over(unclear[0]))} is not understood")
    raise faults[0]


def _passed_over(clause: Clause) -> str:
    words = (each for each in clause.tokens if each.kind in ("unknown", "topic", "sound"))
    return next(words, clause.tokens[0]).text
