"""Examples for trees and backward induction."""

from fractions import Fraction
from itertools import accumulate

from ....games import (
    WHITE,
    Game,
    Profile,
    backward_induction,
    count_equilibria,
    count_profiles,
    deviation_in_some_subgame,
    equilibria_by_outcome,
    from_plain,
    induction_outcomes,
    induction_solutions,
    is_nash,
    is_subgame_perfect,
    play,
    strategic_form,
    subgame_perfect_equilibria,
)
from ....games.examples import (
    coin_game,
    strategic_form_example,
    three_politicians,
    tie_that_matters,
)
from ....games.words import (
    counted,
    deviation_text,
    listed,
    outcomes_text,
    payoffs_text,
    place_text,
    profile_text,
)
from ....reporting.drawing.svg import tree_svg
from ....reporting.pages.blocks import Block, Figure
from ..diagrams import grid_svg
from ..prose import paragraph
from ..steps import steps_of
from ..tables import strategy_names
from .registry import example, shown


def market_entry() -> Game:
    reply = {"player": "Incumbent", "moves": {"fight": [-1, -1], "share": [1, 1]}}
    tree = {"player": "Entrant", "moves": {"in": reply, "out": [0, 2]}}
    return from_plain({"players": ["Entrant", "Incumbent"], "tree": tree})


EMPTY_THREAT: Profile = {0: 1, 1: 0}


def risky_entry() -> Game:
    reply = {"player": "Incumbent", "moves": {"fight": [-1, -1], "share": [1, 1]}}
    market = {"boom": {"p": "1/3", "then": [4, 1]}, "slump": {"p": "2/3", "then": reply}}
    tree = {"player": "Entrant", "moves": {"out": [0, 2], "in": {"chance": market}}}
    return from_plain({"players": ["Entrant", "Incumbent"], "tree": tree})


def one_round(*results: list[int]) -> Game:
    a, b, c, d = results
    moves = {
        "left": {"player": "Black", "moves": {"p": a, "q": b}},
        "right": {"player": "Black", "moves": {"r": c, "s": d}},
    }
    return from_plain({"players": ["White", "Black"], "tree": {"player": "White", "moves": moves}})


def _is_or_not(true: bool) -> str:
    return "is" if true else "is not"


@example("trees.move-counts")
def move_counts() -> list[Block]:
    game = market_entry()
    counts = [len(children) for children in game.children]
    totals = list(accumulate((m - 1 for m in counts), initial=1))[1:]
    return shown(
        "List this tree's nodes parent first. The running total counts the subtrees still to come.",
        tree_svg(game, key=False),
        grid_svg("Move counts", [counts, totals], ["moves", "total"], range(len(counts))),
    )


@example("trees.subgames")
def subgames() -> list[Block]:
    game = strategic_form_example()
    root = game.children[0][0]
    nodes = game.subtree(root)
    return shown(
        f"The subgame {place_text(game, root)} is nodes {nodes[0]} to {nodes[-1]} of the list. Its"
        f" length is {game.subgame(root).length}, and that of the whole game is {game.length}.",
        tree_svg(game, title="The game", key=False),
        tree_svg(game.subgame(root), title="The subgame", key=False),
    )


@example("trees.ties")
def ties() -> list[Block]:
    game = tie_that_matters()
    choice = game.subgame(1)
    return shown(
        f"Bob's choice between {outcomes_text(choice.leaves.values())} has"
        f" {counted(count_equilibria(choice), 'equilibrium', 'equilibria')}, so this game has"
        f" {'a tie' if game.has_ties else 'no tie'}.",
        tree_svg(game, title=""),
    )


@example("trees.lotteries")
def lotteries() -> list[Block]:
    game = coin_game()
    toss = next(
        at for at, below in enumerate(game.children) if below and at not in game.decisions()
    )
    pays = [game.leaves[child][WHITE] for child in game.children[toss]]
    return shown(
        f"The coin pays White {max(pays)} or {min(pays)}, and its"
        f" weighted sum, {play(game, {}, toss)[WHITE]}, lies between them.",
        tree_svg(game, solved=True, title=""),
    )


@example("induction.exists", "solution.steps")
def exists() -> list[Block]:
    game = risky_entry()
    return [
        paragraph("A firm may enter a market before it knows how trade will go."),
        Figure([tree_svg(game, solved=True)]),
        steps_of(game),
    ]


@example("induction.sound")
def sound() -> list[Block]:
    game = three_politicians()
    profile, payoffs = backward_induction(game)
    votes, at = [], 0
    while game.children[at]:
        votes.append(game.nodes[at].moves[profile[at]])
        at = game.children[at][profile[at]]
    return shown(
        "Three politicians vote openly, in turn, on their own pay rise. Each wants the rise most,"
        f" and next to be seen voting no. Backward induction has them vote {listed(votes)}, which"
        f" pays {payoffs_text(payoffs)}. Trying every other strategy in every subgame shows that"
        f" this profile {_is_or_not(is_subgame_perfect(game, profile))} subgame-perfect.",
        tree_svg(game, solved=True, title=""),
    )


@example("induction.complete")
def complete() -> list[Block]:
    game = strategic_form_example()
    perfect = list(subgame_perfect_equilibria(game))
    induced = [solution.profile for solution in induction_solutions(game)]
    return shown(
        f"Of this game's {count_profiles(game)} profiles, the definition finds {len(perfect)} to be"
        f" subgame-perfect. Backward induction, breaking its ties every way, reaches"
        f" {sum(profile in induced for profile in perfect)} of them.",
        *(tree_svg(game, profile=each, title="", key=False) for each in perfect),
    )


@example("induction.counted-outcomes", "solution.witnesses")
def counted_outcomes() -> list[Block]:
    game = tie_that_matters()
    ways = sorted(equilibria_by_outcome(game).items())
    counts = (f"{counted(n, 'equilibrium', 'equilibria')} at {payoffs_text(o)}" for o, n in ways)
    return shown(
        f"Bob's tie decides Ann's first move. Counting from the leaves gives {listed(counts)}.",
        *(
            tree_svg(game, solved=True, profile=each.profile, title="", key=False)
            for each in induction_solutions(game)
        ),
    )


@example("induction.unique-without-ties")
def unique() -> list[Block]:
    game = market_entry()
    profile, payoffs = backward_induction(game)
    return shown(
        f"This game has {'ties' if game.has_ties else 'no ties'}, and"
        f" {counted(count_equilibria(game), 'backward-induction profile')}:"
        f" {profile_text(game, profile)}, which pays {payoffs_text(payoffs)}.",
        tree_svg(game, solved=True),
    )


@example("induction.zero-sum-value")
def value() -> list[Block]:
    game = one_round([3, -3], [1, -1], [2, -2], [4, -4])
    form, (rows, columns) = strategic_form(game), strategy_names(game)
    table = [[form[r, c][WHITE] for c in range(len(columns))] for r in range(len(rows))]
    return shown(
        f"Backward induction pays White {backward_induction(game).payoffs[WHITE]}. In the table of"
        f" her payoffs, the greatest row minimum is {max(map(min, table))} and the least column"
        f" maximum is {min(map(max, zip(*table, strict=True)))}.",
        tree_svg(game, solved=True),
        grid_svg("White's payoffs", table, rows, columns),
    )


@example("induction.ordinal")
def ordinal() -> list[Block]:
    game = market_entry()
    changed = game.with_payoffs(lambda pays: ((pays[0] + 2) ** 3, pays[1]))
    before, after = (profile_text(g, backward_induction(g).profile) for g in (game, changed))
    return shown(
        f"Replace each of the entrant's payoffs $x$ by $(x + 2)^3$. The solution was {before}, and"
        f" is now {after}.",
        tree_svg(game, solved=True, title="Before", key=False),
        tree_svg(changed, solved=True, title="After", key=False),
    )


@example("induction.affine")
def affine() -> list[Block]:
    game = risky_entry()
    changed = game.with_payoffs(lambda pays: (3 * pays[0] + Fraction(1), pays[1]))
    return shown(
        "Replace each of the entrant's payoffs $x$ by $3x + 1$. The outcome was"
        f" {outcomes_text(induction_outcomes(game))}, and is now"
        f" {outcomes_text(induction_outcomes(changed))}.",
        tree_svg(game, solved=True, title="Before", key=False),
        tree_svg(changed, solved=True, title="After", key=False),
    )


@example("equilibrium.perfect-on-path", "equilibrium.last-mistake")
def empty_threat() -> list[Block]:
    game = market_entry()
    deviation = deviation_in_some_subgame(game, EMPTY_THREAT)
    verdict = deviation_text(game, deviation) if deviation else "no one gains"
    return shown(
        "The incumbent threatens to fight, and the entrant stays out. This profile"
        f" {_is_or_not(is_nash(game, EMPTY_THREAT))} a Nash equilibrium. Now look off the path of"
        f" play: {verdict.rstrip('.')}.",
        tree_svg(game, profile=EMPTY_THREAT),
    )
