"""A game given by its rules: the user's own object, whose every answer is checked."""

import reprlib
from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from numbers import Integral, Rational, Real
from typing import Any

from .._runtime.arguments import wrong_argument
from .._runtime.user_code import describe_exception
from ..errors import InputError, did_you_mean
from .numbers import distribution, parse_number
from .plain_fields import different_names, suggestion
from .tree import Payoffs
from .words import listed

State = Hashable
PARTS = ("players", "start", "mover", "moves", "payoffs")

_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 120
_SHORT.maxtuple = _SHORT.maxlist = _SHORT.maxfrozenset = 25


def short(value: object) -> str:
    try:
        return _SHORT.repr(value)
    except ValueError:  # repr refuses an integer of over 4,300 digits
        return "…"


class RulesError(InputError):
    def __init__(self, state: object, cause: str) -> None:
        super().__init__(f"at the state {short(state)}: {cause}")


class Rules:
    """`source` has `players`, `start`, `mover`, `moves` and `payoffs`, and perhaps `endless`."""

    def __init__(self, source: Any) -> None:
        if len(missing := [part for part in PARTS if not hasattr(source, part)]) == len(PARTS):
            raise wrong_argument("rules", source, f"an object with {listed(PARTS)}")
        if missing:
            hint = did_you_mean(missing[0], (name for name in dir(source) if name not in PARTS))
            raise InputError(f"the rules have no {listed(missing, 'or')}.{hint}")
        if isinstance(source, type):
            raise InputError(f"{source.__name__} is a class; name an object, {source.__name__}()")
        if plain := [part for part in PARTS[2:] if not callable(getattr(source, part))]:
            raise InputError(f"`{plain[0]}` must be a function of the state")
        names = source.players
        if isinstance(names, str) or not isinstance(names, Sequence) or not names:
            raise wrong_argument("players", names, 'a list of names, such as ["Ann", "Bob"]')
        if callable(source.start):
            raise InputError("`start` must be the first state, and not a function")
        self.source, self.players, self.start = (
            source,
            different_names(names, "player", ()),
            source.start,
        )
        self.title = title if isinstance(title := getattr(source, "title", ""), str) else ""
        endless = getattr(source, "endless", None)
        self.endless = None if endless is None else self.exact_payoffs(endless, "`endless`")

    def exact_payoffs(self, payoffs: Any, what: str = "`payoffs`") -> Payoffs:
        is_a_list = type(payoffs) is tuple or (
            isinstance(payoffs, Iterable) and not isinstance(payoffs, str | Mapping | set)
        )
        if not is_a_list or len(numbers := tuple(payoffs)) != len(self.players):
            raise InputError(
                f"{what} must give a tuple of one number per player ({len(self.players)}), not"
                f" {short(payoffs)}"
            )
        return tuple(_exact(number, what) for number in numbers)

    def checked_mover(self, mover: object) -> int | None:
        """None for chance."""
        if isinstance(mover, str) and mover.lower() == "chance":
            return None
        if isinstance(mover, Integral) and 0 <= int(mover) < len(self.players):
            return int(mover)
        raise InputError(
            f'`mover` must give a player\'s index, from 0 to {len(self.players) - 1}, or "chance";'
            f" not {short(mover)}"
        )

    def moves(self, state: State) -> dict[str, State]:
        """Each move's name, and the state that it leads to."""
        try:
            moves = checked_moves(self.source.moves(state))
            is_chance = bool(moves) and self.checked_mover(self.source.mover(state)) is None
            after = branches(moves)[1] if is_chance else moves.values()
            named = dict(zip(map(str, moves), after, strict=True))
        except (Exception, SystemExit) as error:
            raise fault_at(state, error) from None
        if len(named) < len(moves):
            raise RulesError(state, "two moves have names that print alike")
        return named

    def state_after(self, state: State, played: Sequence[str]) -> State:
        for n, move in enumerate(played):
            if move not in (moves := self.moves(state)):
                place = f"after {', '.join(played[:n])}" if n else "at the start"
                names = listed([*moves][:12] + ["more"] * (len(moves) > 12))
                offer = f"The moves there are {names}." if moves else "The game ends there."
                raise InputError(
                    f"there is no move {move!r} {place}.{suggestion(move, moves)} {offer}"
                )
            state = moves[move]
        return state


def fault_at(state: object, error: BaseException) -> InputError:
    return RulesError(
        state, str(error) if isinstance(error, InputError) else describe_exception(error)
    )


def checked_moves(moves: object) -> Mapping[Any, Any]:
    if isinstance(moves, Mapping):
        return moves
    if isinstance(moves, list | tuple) and not moves:
        return {}
    raise InputError(
        "`moves` must give a dict from each move's name to the next state, and {} when the game is"
        f" over; not {short(moves)}"
    )


def branches(moves: Mapping[Any, Any]) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """The probabilities of chance's moves, and the states that they lead to."""
    for name, branch in moves.items():
        if not isinstance(branch, tuple | list) or len(branch) != 2:
            raise InputError(
                f"chance's move {short(name)} must give (probability, next state), not"
                f" {short(branch)}"
            )
    odds, after = zip(*moves.values(), strict=True)
    return odds, after


def exact_odds(odds: Sequence[object]) -> tuple[Fraction, ...]:
    exact = [_exact(p, "a move of chance") for p in odds]
    if any(isinstance(p, float) for p in odds) and sum(exact) != 1:
        raise InputError(
            f"chance's probabilities {short(odds)} do not total exactly 1. Floats are rounded, so"
            " write Fraction(1, 6)"
        )
    return distribution(exact, rescale=None)


_whole = lru_cache(2**12)(Fraction)


def _exact(number: object, what: str) -> Fraction:
    """A float counts as the decimal that it prints as."""
    if type(number) is Fraction:
        return number
    if type(number) is int:
        return _whole(number)
    if isinstance(number, Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    if isinstance(number, Real | str):
        return parse_number(str(number))
    raise InputError(f"{what} must give integers or fractions, not {short(number)}")
