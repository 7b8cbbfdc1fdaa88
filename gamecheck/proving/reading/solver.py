"""The table from the solver's functions to definitions. Each row names the self-check behind it."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from types import FunctionType
from typing import Any

from ... import games
from ...checking import answers
from ...games import Chance, Decision, ImpartialGame, Leaf, Result
from ...games.impartial import POSITION_LIMIT
from ...logic import Expr
from ...logic.kernel import Term, literal
from ...theorems.bouton import definitions as nim
from ...theorems.grundy.nim_values import NIM_GRUNDY
from ...theorems.induction import definitions as trees, solving
from ...theorems.lists import listing
from ...theorems.periodicity.definitions.subtraction import g
from .arithmetic import natural
from .calling import Caller
from .context import READER_TEST, Context
from .folds import PRODUCT, XOR, fold, listed
from .library import Meaning, nim_sum_of
from .operators import children, collection, converted, node_at, payoffs, size, truth
from .terms import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    apply,
    both,
    call,
    either,
    negation,
    number_in,
    part,
    real,
)
from .values import (
    Each,
    Items,
    Known,
    Number,
    One,
    OneOf,
    Thing,
    Unreadable,
    Value,
    each_of,
    fresh,
    integer,
    items,
    value_of,
)

_HOME = Path(games.__file__).parent.parent
_TREES = "definitions.solving"
_MOST_AMOUNTS = 12


@dataclass(frozen=True)
class Fields:
    """A result with named parts."""

    values: dict[str, Value]


@dataclass(frozen=True)
class Rule:
    """Nim, or with `amounts` a subtraction game. `misere` is None until it is made a game."""

    amounts: tuple[int, ...] = ()
    misere: bool | None = None


@dataclass(frozen=True)
class Method:
    meaning: Meaning


def _own_name(thing: Any) -> str:
    """That of one of gamecheck's functions. What a user has put in its place has none."""
    while type(thing) is FunctionType and Path(thing.__code__.co_filename).is_relative_to(_HOME):
        if (inner := vars(thing).get("__wrapped__")) is None:
            return thing.__code__.co_qualname
        thing = inner
    return ""


def _tree(game: Value) -> Term:
    if not isinstance(game, Thing) or game.kind != "game":
        raise Unreadable("needs the claim's game")
    return game.term


def _profile(game: Value, profile: Value) -> Term:
    if not isinstance(profile, Thing) or (profile.kind, profile.owner) != ("profile", _tree(game)):
        raise Unreadable("needs a profile of this very game")
    return profile.term


def _player(context: Context, player: Value) -> Term:
    if not isinstance(player, Number) or player.term is not integer(player):
        raise Unreadable("needs a player's number")
    context.require(both(apply("<=", ZERO, player.term), apply("<", player.term, context.players)))
    return player.term


def _is_owned(context: Context, node: Term, player: Term | None = None) -> Term:
    """By this player, or by any."""
    mover, is_inner = part(node, "mover"), negation(part(node, "is_leaf"))
    if player is not None:
        return both(is_inner, apply("=", mover, player))
    return (
        both(is_inner, negation(apply("=", mover, literal(trees.CHANCE))))
        if context.has_chance
        else is_inner
    )


def _nodes_where(tree: Term, test: Callable[[Term], Term], value: Callable[[Term], Value]) -> Items:
    node = fresh(tree.sort)
    return Items("list", (Each("nodes", (tree,), node, (One(test(node), value(node)),)),))


def _backward_induction(caller: Caller, game: Value) -> Value:
    tree = _tree(game)
    profile = Thing("profile", call(solving.solution, tree), tree)
    return Known(
        Fields(
            {"profile": profile, "payoffs": payoffs(caller.context, call(solving.outcome, tree))}
        )
    )


def _induction_outcomes(caller: Caller, game: Value) -> Value:
    if caller.context.has_chance:
        raise Unreadable("asks for every outcome of a game with chance")
    return Thing("outcomes", _tree(game))


def _play(caller: Caller, game: Value, profile: Value) -> Value:
    return payoffs(caller.context, call(solving.played, _tree(game), _profile(game, profile)))


def _count_choices(context: Context, game: Value, player: Term | None) -> Value:
    def moves(node: Term) -> Value:
        return Number(size(context, children(node, node)))

    return Number(
        fold(
            PRODUCT,
            _nodes_where(_tree(game), partial(_is_owned, context, player=player), moves).parts,
            integer,
        )
    )


def _count_strategies(caller: Caller, game: Value, player: Value) -> Value:
    return _count_choices(caller.context, game, _player(caller.context, player))


def _count_profiles(caller: Caller, game: Value) -> Value:
    return _count_choices(caller.context, game, None)


def _count_reduced(caller: Caller, game: Value, player: Value) -> Value:
    return Number(call(solving.plans, _tree(game), _player(caller.context, player)))


def _zermelo(caller: Caller, game: Value) -> Value:
    tree, context = _tree(game), caller.context
    context.require(
        both(
            apply("=", context.players, literal(2)),
            call(trees.has_no_chance, tree),
            call(solving.is_win_draw_loss, tree),
        )
    )
    white, black = (call(solving.secures, tree, literal(player), real(ONE)) for player in (0, 1))
    results = (
        (white, Result.WHITE_WINS),
        (both(negation(white), black), Result.BLACK_WINS),
        (both(negation(white), negation(black)), Result.DRAW),
    )
    return Known(Fields({"result": OneOf(results)}))


def _subtraction(caller: Caller, amounts: Value) -> Value:
    return Known(
        _taking(
            [
                number_in(integer(each))
                for each in collection(caller.context, amounts, in_order=False).fixed or ()
            ]
        )
    )


def _taking(amounts: list[Any]) -> Rule:
    if not 0 < len(amounts) <= _MOST_AMOUNTS or not all(type(n) is int and n > 0 for n in amounts):
        raise Unreadable(f"needs 1 to {_MOST_AMOUNTS} fixed amounts")
    return Rule(tuple(sorted(set(amounts))))


def _rule(thing: Any) -> Rule:
    if type(thing) is Rule and thing.misere is None:
        return thing
    if _own_name(thing) == "nim":
        return Rule()
    if _own_name(thing) == "subtraction.<locals>.options":
        return _taking(inspect.getclosurevars(thing).nonlocals["allowed"])
    raise Unreadable("is about a game other than Nim or a subtraction game")


def _impartial_game(_: Caller, options: Value, *, misere: Value = Number(FALSE)) -> Value:
    if not isinstance(options, Known) or misere not in (Number(TRUE), Number(FALSE)):
        raise Unreadable("needs a fixed rule")
    return Known(Rule(_rule(options.thing).amounts, misere == Number(TRUE)))


def _answer(rule: Rule, question: str, caller: Caller, position: Value) -> Value:
    context = caller.context
    if not isinstance(position, Items) or position.kind != "tuple":
        raise Unreadable("needs a tuple of heaps")
    heaps = Items(
        "tuple", converted(context, position, lambda heap: Number(natural(context, heap)))
    )
    listed(position)  # refuses True and False, as the solver does
    if rule.misere and (rule.amounts or question != "outcome"):
        raise Unreadable("asks more of misère play than who wins Nim")
    if rule.amounts:
        name = f"{question} in a subtraction game"
        if heaps.fixed is None or len(heaps.fixed) != 1:
            name += ", as the nim-sum of the heaps' values (grundy.sum)"
        context.rows[name] = "definitions.heap-values"
        value = _value_in(rule, heaps)
        wins = negation(apply("=", value, ZERO))
        if question == "winning_moves":
            return _moves_to_zero(rule, heaps)
    else:
        context.rows[f"{question} in {'misère ' * bool(rule.misere)}Nim"] = _NIM_ROWS[
            question, rule.misere
        ]
        value, game = (
            call(NIM_GRUNDY.value, listed(heaps)),
            nim.MISERE_NIM if rule.misere else nim.NIM,
        )
        wins = call(game.can_force_a_win, listed(heaps))
        if question == "winning_moves":
            return Thing(
                "winning moves", call(nim.number_of_winning_moves, listed(heaps)), listed(heaps)
            )
    return Number(value) if question == "grundy" else OneOf(((wins, "N"), (negation(wins), "P")))


def _value_in(rule: Rule, heaps: Items) -> Term:
    return fold(XOR, heaps.parts, lambda heap: g(listing(rule.amounts), Expr(integer(heap))).term)


def _moves_to_zero(rule: Rule, heaps: Items) -> Items:
    if (sizes := heaps.fixed) is None:
        raise Unreadable("asks for the winning moves among any number of heaps")
    moves = []
    for (at, heap), take in product(enumerate(sizes), rule.amounts):
        left = apply("-", integer(heap), literal(take))
        to = items("tuple", [*sizes[:at], Number(left), *sizes[at + 1 :]])
        moves.append(One(both(apply("<=", ZERO, left), apply("=", _value_in(rule, to), ZERO)), to))
    return Items("list", tuple(moves))


_NIM_ROWS: dict[tuple[str, bool | None], str] = {
    ("outcome", False): "definitions.nim-winner",
    ("outcome", True): "definitions.misere-nim-winner",
    ("grundy", False): "definitions.heap-values",
    ("winning_moves", False): "definitions.nim-winning-moves",
}


def _suppose(caller: Caller, condition: Value, hypothesis: Value = value_of("")) -> Value:
    context = caller.context
    if context.is_repeated:
        raise Unreadable("supposes something in a loop, or in a recursive function")
    if not isinstance(hypothesis, OneOf) or not all(type(x) is str for _, x in hypothesis.options):
        raise Unreadable("needs plain words for the hypothesis")
    context.met = both(context.met, either(negation(context.reached), truth(condition)))
    return value_of(None)


def _is_instance(caller: Caller, thing: Value, kind: Value, /) -> Value:
    if not isinstance(thing, Thing) or thing.kind != "node":
        raise Unreadable("asks for the type of something other than a node")
    node = thing.term
    tests = {
        Leaf: part(node, "is_leaf"),
        Decision: _is_owned(caller.context, node),
        Chance: _is_owned(caller.context, node, literal(trees.CHANCE)),
    }
    kinds = (kind.fixed if isinstance(kind, Items) and kind.kind == "tuple" else None) or [kind]
    if not all(
        isinstance(each, Known) and any(each.thing is known for known in tests) for each in kinds
    ):
        raise Unreadable("asks for a type other than Leaf, Decision or Chance")
    return Number(either(*(tests[each.thing] for each in kinds if isinstance(each, Known))))


def _equilibrium(definition: Any) -> Meaning:
    return lambda _, game, profile: Number(call(definition, _tree(game), _profile(game, profile)))


_ROWS: dict[str, tuple[Meaning, str]] = {
    "backward_induction": (_backward_induction, _TREES),
    "count_profiles": (_count_profiles, READER_TEST),
    "count_reduced_strategies": (_count_reduced, _TREES),
    "count_strategies": (_count_strategies, READER_TEST),
    "induction_outcomes": (_induction_outcomes, "definitions.outcomes"),
    "is_nash": (_equilibrium(trees.is_nash), "definitions.equilibria"),
    "is_subgame_perfect": (_equilibrium(trees.is_subgame_perfect), "definitions.equilibria"),
    "play": (_play, _TREES),
    "zermelo": (_zermelo, "definitions.zermelo"),
    "subtraction": (_subtraction, ""),
    "suppose": (_suppose, ""),
}


def solvers_meaning(context: Context, thing: Any) -> Meaning | None:
    if type(thing) is Method:
        return thing.meaning
    if thing is ImpartialGame:
        return _impartial_game
    if type(thing) is type(len) and (thing.__module__, thing.__name__) == (
        "builtins",
        "isinstance",
    ):
        return _is_instance
    meaning, check = _ROWS.get(name := _own_name(thing), (None, ""))
    if check:
        context.rows[name] = check
    return meaning


def is_nim_sum(thing: Any) -> bool:
    return _own_name(thing) == "nim_sum"


def nim_sum(caller: Caller, numbers: Items) -> Value:
    caller.context.rows["nim_sum"] = "definitions.heaps"
    return Number(nim_sum_of(caller, numbers))


def is_failure(thing: Any) -> bool:
    return thing is answers.Fails


def _as_a_rule(game: ImpartialGame[Any]) -> Rule:
    """An instance or its class may have been given other methods."""
    methods = ("outcome", "grundy", "winning_moves", "moves", "_solve", "_needed", "_options_of")
    is_plain = all(
        name not in vars(game) and _own_name(vars(ImpartialGame)[name]) for name in methods
    )
    if not is_plain or game.limit < POSITION_LIMIT or type(game.misere) is not bool:
        raise Unreadable("is about a game whose methods or limit have been changed")
    return Rule(_rule(game.options).amounts, game.misere)


def attribute(context: Context, whole: Value, name: str) -> Value | None:
    match whole:
        case Known(Fields(values)):
            return values.get(name)
        case Known(game) if type(game) in (ImpartialGame, Rule) and name in (
            "outcome",
            "grundy",
            "winning_moves",
        ):
            rule = game if type(game) is Rule else _as_a_rule(game)
            return None if rule.misere is None else Known(Method(partial(_answer, rule, name)))
        case Thing("game", tree):
            context.rows["a game's nodes and leaves"] = READER_TEST
            return _of_a_game(context, tree, name)
        case Thing("leaves", tree) if name in ("values", "items"):

            def entry(leaf: Term) -> Value:
                paid = payoffs(context, part(leaf, "payoffs"))
                return (
                    paid if name == "values" else items("tuple", [Thing("place", leaf, tree), paid])
                )

            return Known(Method(lambda _: each_of("view", "leaves", (tree,), tree.sort, entry)))
        case Thing("node", node) if name == "moves":
            return each_of("tuple", "children", (node,), node.sort, lambda to: Thing("move", to))
        case Thing("node", node) if name == "player":
            context.require(_is_owned(context, node))
            return Number(part(node, "mover"))
        case Thing("node", node) if name == "payoffs":
            context.require(part(node, "is_leaf"))
            return payoffs(context, part(node, "payoffs"))
    return None


def _of_a_game(context: Context, tree: Term, name: str) -> Value | None:
    def decisions(caller: Caller, player: Value = value_of(None)) -> Value:
        who = None if player == value_of(None) else _player(context, player)
        return _nodes_where(
            tree, partial(_is_owned, context, player=who), lambda at: Thing("place", at, tree)
        )

    def subgame(_: Caller, root: Value) -> Value:
        return Thing("game", node_at(tree, root))

    if name in ("nodes", "children", "leaves", "players"):
        return Thing(name, tree)
    if name in ("decisions", "subgame"):
        return Known(Method(decisions if name == "decisions" else subgame))
    if name == "has_chance":
        return Number(negation(call(trees.has_no_chance, tree)))
    return Number(call(solving.length, tree)) if name == "length" else None


def is_suppose(thing: Any) -> bool:
    return _own_name(thing) == "suppose"
