"""Answers that give a value to each of some letters: a counterexample."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from ....errors import InputError
from ....games.words import listed
from ....impartial.typed_numbers import quoted
from .clauses import clauses_of, runs_in, with_denials
from .numbers import ANGLE_BRACKETS, HEAD_COUNT, IN_A_FORMULA, with_thousands
from .parsing import Term, is_arithmetic, items_of, natural, parse, value_of
from .readings import Attempts, Reading, readings_of
from .tokens import Token, kinds_in, rewritten, tokens_of, with_neighbours


def read_values(
    names: Sequence[str], text: str, *, any_names: bool = False
) -> list[Reading[tuple[int, ...]]]:
    """`b = 2, a = 1`, `(a, b) = (1, 2)`, or just `1, 2` in the order of the names."""
    tokens = tokens_of(with_thousands(text) if len(names) == 1 else text)
    tokens = rewritten(
        tokens,
        *HEAD_COUNT,
        *ANGLE_BRACKETS,
        "step number => $1",
        "number ( number ) => $1",
        "number → number => $1 gives $3",
        "noun number =/: number => $4",
        "letters :/is number => $1 = $3",
        *["number / number => $1 , $3"] * (len(names) > 1),
    )
    clauses = clauses_of(with_denials(tokens), ("gives", ":", "with", "if", "is"))
    attempts = Attempts(partial(_values, names, any_names))
    said = [each for each in clauses if each.is_said]
    if not any(each.has("number") and not each.has("nimsum") for each in said):
        said = [each for each in clauses if each.role != "denied"]
    runs = [(each, run) for each in said for run in runs_in(each.tokens)]
    named = [run for _, run in runs if _names_a_value(run, names)]
    if found := attempts.read([token for run in named for token in [Token("gap"), *run]]):
        return found
    for clause, run in runs:
        # Once there is an example, a position that is moved to is its working.
        is_working = clause.has("to", "→", "gives", "numbered") or clause.role != "plain"
        is_offered = len(names) > 1 or not found or run[0].kind in ("or", "and")
        found += attempts.read(run, spare=bool(found) and (is_working or not is_offered))
    return found or readings_of(clauses, partial(_values, names, any_names))


def _names_a_value(run: Sequence[Token], names: Sequence[str]) -> bool:
    return any(
        token.text.lower() in names and after.kind == "=" and before.kind not in IN_A_FORMULA
        for before, token, after in with_neighbours(run)
    )


def _values(names: Sequence[str], any_names: bool, tokens: list[Token]) -> list[tuple[int, ...]]:
    examples: list[list[tuple[str, int]]] = [[]]
    for item in parse(tokens, products=True).parts:
        given = list(_assigned(item))
        if given and len(examples[-1]) == len(names):
            examples.append([])
        examples[-1] += given
    if len(examples) > 1 and len(names) > 1 and not kinds_in(tokens) & {"(", "or", "letters"}:
        raise InputError(f"there are more than {len(names)} numbers")
    return [_in_order(names, any_names, example) for example in examples]


def _assigned(item: Term) -> Iterator[tuple[str, int]]:
    """Each number that the item gives, with its name if it has one. Working gives none."""
    if item.kind == "group" or (item.kind == "elliptic" and item.signs == ("=",)):
        yield from (each for part in item.parts for each in _assigned(part))
    elif is_arithmetic(item):
        yield "", natural(value_of(item))
    elif item.kind == "relation" and all(x.kind == "letters" for x in items_of(item.parts[0])):
        if set(item.signs) != {"="}:
            raise InputError(f"{quoted(str(item))} gives no one value")
        values = [natural(value_of(each)) for each in items_of(item.parts[-1])]
        for side in item.parts[:-1]:
            named = [each.signs[0] for each in items_of(side) if each.kind == "letters"]
            yield from (
                zip(named, values, strict=True)
                if len(named) == len(values)
                else (product(named[:1] if len(named) > 1 else [""] * len(named), values))
            )
    elif item.kind not in ("relation", "letters", "negation"):
        raise InputError(f"{quoted(str(item))} is not a number")


def _in_order(
    names: Sequence[str], any_names: bool, example: list[tuple[str, int]]
) -> tuple[int, ...]:
    given = [name for name, _ in example]
    if len(example) == len(names):
        if sorted(given) == sorted(names):
            return tuple(dict(example)[name] for name in names)
        if any_names or all(x in ("", name) for x, name in zip(given, names, strict=True)):
            return tuple(value for _, value in example)
    if any_names:
        raise InputError(f"the claim is about {len(names)} heaps, not {len(example)}")
    raise InputError(f"give one value for {'each of ' * (len(names) > 1)}{listed(names)}")
