"""More about best choices: where they are in a table, their order, and what keeps them."""

from fractions import Fraction

from gamecheck.checking.answers import Answer, Fails
from gamecheck.checking.declare import claim
from gamecheck.checking.domains import Games, Profiles, WinDrawLossGames
from gamecheck.checking.refusals import accepted
from gamecheck.games import (
    AT_LEAST_A_DRAW,
    WIN,
    Chance,
    Game,
    Payoffs,
    Profile,
    Result,
    backward_induction,
    can_force,
    count_profiles,
    deviation_in_some_subgame,
    forces,
    induction_outcomes,
    induction_solutions,
    is_win_draw_loss,
    nash_equilibria,
    play,
    pure_strategies,
    strategic_form,
    subgame_perfect_equilibria,
    zermelo,
)
from gamecheck.games.words import outcomes_text, profile_text
from gamecheck.solving.replies import judge_profile
from gamecheck.solving.table import marked_table

from .induction import as_set

TINY_GAMES = Games(
    chance=True,
    small=True,
    sampled_leaves=6,
    enumerated_payoffs=(0, 1),
    up_to=(2, 3, 4),
    symbolic_up_to=(2, 2, 4),
)


@claim("equilibrium.best-replies", over=TINY_GAMES)
def best_replies(game: Game) -> Answer:
    """The pure Nash equilibria are the cells of the strategic form in which each player's payoff is
    the greatest on her line, and there is at least one.

    Proof. The cells on her line are the profiles that she can reach by changing her strategy alone.
    A backward-induction profile exists and is subgame-perfect, so it is such a cell.
    """
    table = strategic_form(game)
    strategies = [list(pure_strategies(game, player)) for player in range(len(game.players))]
    best = [
        {at: move for p, own in enumerate(cell) for at, move in strategies[p][own].items()}
        for cell, payoffs in table.items()
        if all(
            table[(*cell[:p], other, *cell[p + 1 :])][p] <= payoff
            for p, payoff in enumerate(payoffs)
            for other in range(len(strategies[p]))
        )
    ]
    if len(table) != count_profiles(game):
        return Fails(f"The table has {len(table)} cells, not {count_profiles(game)}.")
    if any(cell.threats != [] for cell in marked_table(game).cells.values() if not cell.nash):
        return Fails("A cell that is no equilibrium is said to rest on threats.")
    found = list(nash_equilibria(game))
    return (0 < len(best) == len(found) and as_set(best) == as_set(found)) or Fails(
        f"The table has {len(best)} such cells, and they are not the solver's equilibria."
    )


@claim("equilibrium.last-mistake", over=Profiles(TINY_GAMES))
def last_mistake(game: Game, profile: Profile) -> Answer:
    """If a profile is not subgame-perfect, take the last node in whose subgame someone gains by
    deviating. She is the mover there, and gains by changing that one move.

    Proof. The children come later in the list, so no one gains in their subgames. A deviation that
    keeps the move at this node, or leaves it to another player or to chance, therefore gains
    nothing. And after the new move, her old strategy does at least as well as her new one.
    """
    if (deviation := deviation_in_some_subgame(game, profile)) is None:
        return True
    root, player, strategy, before, after = deviation
    judgement = judge_profile(game, profile)
    if judgement.profile != profile or judgement.lapses[-1][:2] != (root, player):
        return Fails(f"The solver's judgement of this profile has no last gain at node {root}.")
    if root not in game.decisions(player):
        return Fails(f"{game.players[player]} gains at node {root}, but does not move there.")
    if list(strategy) != game.decisions(player, root):
        return Fails(f"The deviation is not a strategy of the subgame at node {root}.")
    old, new, one_move = (
        play(game, profile | change, root)[player]
        for change in ({}, strategy, {root: strategy[root]})
    )
    return before == old < after == new <= one_move or Fails(
        f"The solver reports a gain from {before} to {after} at node {root}. Play gives {old} and"
        f" {new}, and the one move {one_move}."
    )


@claim(
    "induction.first-best-moves",
    over=Games(small=True, sampled_leaves=6, enumerated_payoffs=(0, 1), up_to=3, symbolic_up_to=3),
)
def first_best_moves(game: Game) -> Answer:
    """Order profiles like words, reading their moves from the last node back to the root. Taking
    the first best move at every node gives the least subgame-perfect equilibrium, and backtracking
    over the ties gives them all in order.

    Proof. The equilibria are the backward-induction profiles. Which moves are best at a node
    depends only on the moves at later nodes, which come earlier in the word, and any best move can
    be continued to a whole profile. So this is a depth-first search of the words.
    """
    ordered = sorted(subgame_perfect_equilibria(game), key=lambda p: sorted(p.items())[::-1])
    if (first := backward_induction(game).profile) != ordered[0]:
        return Fails(f"The solver's first solution, {profile_text(game, first)}, is not the least.")
    in_order = [solution.profile for solution in induction_solutions(game)] == ordered
    return in_order or Fails("The solver does not list the equilibria in this order.")


@claim("induction.affine", over=TINY_GAMES)
def affine(game: Game) -> Answer:
    """Changing each player's payoffs by some x ↦ ax + b with a > 0 changes the backward-induction
    outcomes in the same way, even with chance.

    Proof. By induction on the length. The change keeps every comparison, and as probabilities total
    1, the average of the changed payoffs is the changed average.

    The solver tries a = (k + 2)/3 and b = k − 2 for player k, counting from 0.
    """

    def change(payoffs: Payoffs) -> Payoffs:
        return tuple(Fraction(k + 2, 3) * x + k - 2 for k, x in enumerate(payoffs))

    found = induction_outcomes(game.with_payoffs(change))
    return found == list(map(change, induction_outcomes(game))) or Fails(
        f"The changed game has the outcomes {outcomes_text(found)}."
    )


@claim(
    "zermelo.by-induction",
    over=Games(chance=True, sampled_leaves=4, up_to=(2, 2, 3), symbolic_up_to=(2, 2, 3)),
)
def by_induction(game: Game) -> Answer:
    """Let two players share a constant sum, without chance, so that White's lead over Black is the
    same at all leaves where it has the same sign. Then Zermelo's case is the sign of her lead in
    the backward-induction outcome.

    Proof. Each player prefers a greater lead of her own, so backward induction is that of the
    zero-sum game that pays the lead. Each player's strategy in it secures its value.

    The solver must refuse to give a verdict on any other game.
    """
    leaves = set(game.leaves.values())
    contest = len(game.players) == 2 and all(
        w + b == x + y and (w == x or (w > b) != (x > y) or (w < b) != (x < y))
        for w, b in leaves
        for x, y in leaves
    )
    applies = contest and not any(isinstance(node, Chance) for node in game.nodes)
    if is_win_draw_loss(game) != contest or accepted(lambda: zermelo(game)) != applies:
        return Fails("The solver misjudges whether Zermelo's theorem applies.")
    if not applies:
        return True
    white, black = backward_induction(game).payoffs
    sign, result = (white > black) - (white < black), zermelo(game).result
    expected = (Result.BLACK_WINS, Result.DRAW, Result.WHITE_WINS)[sign + 1]
    return (result is expected and result.payoffs == (Fraction(sign), Fraction(-sign))) or Fails(
        f"White's lead is {white - black}, but the solver says {result.value}."
    )


@claim(
    "zermelo.every-subgame", over=WinDrawLossGames(small=True, sampled_leaves=7, up_to=(3, 3, 5))
)
def every_subgame(game: Game) -> Answer:
    """A player who can force a result has one full strategy that forces it in every subgame where
    it can be forced at all.

    Proof. At each of her nodes take a move to a subgame where she can force it, or any move if
    there is none. From a node where she can force it, every move of the opponent leads to another
    such node, and so does her own. So play ends at a leaf with that result.
    """
    result, strategies = zermelo(game)
    for player, strategy in strategies.items():
        if strategy not in pure_strategies(game, player):
            return Fails(f"The solver does not give {game.players[player]} a full strategy.")
        goal = (AT_LEAST_A_DRAW if result is Result.DRAW else WIN)[player]
        for root in game.decisions():
            subgame = game.subgame(root)
            part = {at - root: strategy[at] for at in game.decisions(player, root)}
            if forces(subgame, player, part, goal) != can_force(subgame, player, goal):
                return Fails(f"{game.players[player]}'s strategy misses a chance at node {root}.")
    return True
