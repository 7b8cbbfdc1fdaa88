"""The P/N rules have one solution, and it says who can force a win."""

from functools import cache

from gamecheck.logic import (
    And,
    Binder,
    Bool,
    Example,
    Exists,
    Expr,
    ForAll,
    Implies,
    Int,
    Lambda,
    Lemma,
    Map,
    Neighbour,
    Not,
    Script,
    abstract_function,
    abstract_sort,
    define,
    lemma,
)

from .definitions import Impartial


@cache
def forcing(game: Impartial) -> Lemma:
    """In this game, the mover can force a win exactly from the N-positions."""
    x, t = game.position.variable("x"), game.strategy.variable("t")
    is_n, beats = game.is_n, game.beats

    @define(returns=game.strategy, name=f"{game.name}.go_to_p")
    def go_to_p() -> Binder:
        return Lambda(x, is_n.witness(x))

    @lemma(
        then=And(
            Implies(is_n(x), beats(go_to_p(), t, x)),
            Implies(Not(is_n(x)), Not(beats(t, go_to_p(), x))),
        ),
        induction_on=game.rank(x),
    )
    def going_to_p_wins(proof: Script) -> None:
        """Always moving to P wins from N as the mover, and from P as the other player."""
        best, later = go_to_p(), proof.hypothesis()
        with proof.case("x is N", is_n(x)):
            proof.step(
                "her move leaves the opponent at P",
                beats(best, t, x),
                by=[
                    beats.at(best, t, x),
                    go_to_p.at(using=x),
                    is_n.at(x),
                    later.at(x=best[x]),
                    game.can_move.at(x, using=best[x]),
                    *game.ends,
                ],
            )
        with proof.case("x is P", Not(is_n(x))):
            proof.step(
                "any move leaves the opponent at N",
                Not(beats(t, best, x)),
                by=[beats.at(t, best, x), is_n.at(x, using=t[x]), later.at(x=t[x]), *game.ends],
            )

    @lemma(then=game.can_force_a_win(x) == is_n(x), name=f"{game.name}_is_won_from_n")
    def won_from_n(proof: Script) -> None:
        best, hers = go_to_p(), game.can_force_a_win.witness(x)
        with proof.case("x is N", is_n(x)):
            proof.step(
                "going to P beats every reply",
                game.can_force_a_win(x),
                by=[
                    game.can_force_a_win.at(x, using=best),
                    game.beats_all.at(best, x),
                    going_to_p_wins.at(t=game.beats_all.witness(best, x)),
                ],
            )
        with proof.case("x is P", Not(is_n(x))):
            proof.step(
                "every strategy loses to going to P",
                Not(game.can_force_a_win(x)),
                by=[
                    game.can_force_a_win.at(x),
                    game.beats_all.at(hers, x, using=best),
                    going_to_p_wins.at(t=hers),
                ],
            )

    return won_from_n


# Any game whose plays from each position have a greatest length: take that length as the rank.
Position = abstract_sort("Position")
allowed = abstract_function("allowed", Position, Position, returns=Bool)
rank = abstract_function("rank", Position, returns=Int)
Labelling = Map(Position, Bool)
x, y = Position.variables("x y")
labels = Labelling.variable("labels")


@define(Position, Position, returns=Bool)
def move(at: Expr, to: Expr) -> Expr:
    return And(allowed(at, to), rank(to) >= 0, rank(to) < rank(at))


ANY_GAME = Impartial("any_game", Position, move, rank, ends=[move])


@define(Labelling, Position, returns=Bool)
def has_move_to_p(is_p: Expr, at: Expr) -> Binder:
    return Exists(y, And(move(at, y), is_p[y]))


@define(Labelling, returns=Bool)
def obeys_the_rules(is_p: Expr) -> Binder:
    return ForAll(
        x,
        And(
            Implies(Not(ANY_GAME.can_move(x)), is_p[x]),
            Implies(is_p[x], Not(has_move_to_p(is_p, x))),
            Implies(Not(is_p[x]), has_move_to_p(is_p, x)),
        ),
    )


@define(returns=Labelling)
def lost() -> Binder:
    return Lambda(x, Not(ANY_GAME.can_force_a_win(x)))


@lemma(then=lost()[x] == Not(ANY_GAME.is_n(x)))
def lost_is_p(proof: Script) -> None:
    proof.qed(by=[lost, forcing(ANY_GAME)])


@lemma(then=obeys_the_rules(lost()))
def a_labelling_exists(proof: Script) -> None:
    """The positions from which the mover cannot force a win obey the rules."""
    is_n = ANY_GAME.is_n
    at = proof.let("suspect", obeys_the_rules.witness(lost()))
    to_p, winning = has_move_to_p.witness(lost(), at), is_n.witness(at)
    proof.step(
        "it is N exactly if it has a move to P",
        Not(lost()[at]) == has_move_to_p(lost(), at),
        by=[
            is_n.at(at),
            is_n.at(at, using=to_p),
            has_move_to_p.at(lost(), at),
            has_move_to_p.at(lost(), at, using=winning),
            *(lost_is_p.at(x=position) for position in (at, to_p, winning)),
        ],
    )
    proof.step(
        "a move to P is a move",
        Implies(has_move_to_p(lost(), at), ANY_GAME.can_move(at)),
        by=[has_move_to_p, ANY_GAME.can_move.at(at, using=to_p)],
    )
    proof.qed(by=obeys_the_rules)


@lemma(
    given=obeys_the_rules(labels),
    then=labels[x] == Not(ANY_GAME.can_force_a_win(x)),
    induction_on=rank(x),
    witness=Example({"labels": lost()}, by=[a_labelling_exists]),
    neighbour=Neighbour(
        "the mover can force a win exactly from P",
        then=labels[x] == ANY_GAME.can_force_a_win(x),
        false_at=Example({"labels": lost()}, by=[a_labelling_exists, lost]),
    ),
)
def every_labelling_is_that_one(proof: Script) -> None:
    is_n = ANY_GAME.is_n
    to_p, winning = has_move_to_p.witness(labels, x), is_n.witness(x)
    proof.step(
        "the options are labelled rightly, so a move to P is a winning move",
        has_move_to_p(labels, x) == is_n(x),
        by=[
            has_move_to_p.at(labels, x),
            has_move_to_p.at(labels, x, using=winning),
            is_n.at(x),
            is_n.at(x, using=to_p),
            *(proof.hypothesis().at(x=option) for option in (to_p, winning)),
            forcing(ANY_GAME),
            move,
        ],
    )
    proof.qed(by=[obeys_the_rules.at(labels, using=x), forcing(ANY_GAME)])
