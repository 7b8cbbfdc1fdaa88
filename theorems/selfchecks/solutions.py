"""Explaining a solution: each quick method agrees with the definitions."""

from collections import Counter
from fractions import Fraction

from gamecheck import Fails, Games, Profiles, claim, outcomes_text, profile_text
from gamecheck.checking.answers import Answer
from gamecheck.games import (
    Decision,
    Game,
    Profile,
    backward_induction,
    induction_solutions,
    is_nash,
    is_subgame_perfect,
    play,
    pure_profiles,
    pure_strategies,
    subgame_perfect_equilibria,
)
from gamecheck.games.paths import needed_part, path_of_play
from gamecheck.games.words import payoffs_text
from gamecheck.solving.outcomes import survey_outcomes
from gamecheck.solving.replies import judge_profile, one_shot_deviations
from gamecheck.solving.steps import induction_steps
from gamecheck.solving.table import marked_table

from ..equilibria.claims import nodes_reached

TIED_GAMES = Games(
    chance=True, small=True, sampled_leaves=6, enumerated_payoffs=(0, 1), up_to=3, symbolic_up_to=2
)
TINY_GAMES = Games(
    chance=True, small=True, sampled_leaves=6, enumerated_payoffs=(0, 1), up_to=(2, 2, 4)
)


@claim("solution.witnesses", over=TIED_GAMES)
def witnesses(game: Game) -> Answer:
    """One pass from the leaves finds every subgame-perfect outcome, its number of equilibria, and
    a profile that reaches it.

    Proof. A mover can take a child's outcome exactly if it pays her at least each other child's
    worst outcome for her. Solving the other children in that worst way completes the profile, and
    any way that is no better for her counts. Chance combines its children's ways freely.
    """
    listed = Counter(play(game, profile) for profile in subgame_perfect_equilibria(game))
    outcomes, equilibria = survey_outcomes(game)
    found = [(outcome.payoffs, int(str(outcome.equilibria))) for outcome in outcomes]
    if found != sorted(listed.items()) or str(equilibria) != str(listed.total()):
        return Fails(f"The solver miscounts the equilibria, which pay {outcomes_text(listed)}.")
    for outcome in outcomes:
        profile = outcome.profile()
        if sorted(profile) != game.decisions():
            return Fails(f"The profile for {payoffs_text(outcome.payoffs)} is not whole.")
        if play(game, profile) != outcome.payoffs or not is_subgame_perfect(game, profile):
            return Fails(
                f"{profile_text(game, profile)} is not a subgame-perfect equilibrium that pays"
                f" {payoffs_text(outcome.payoffs)}."
            )
    return True


@claim("solution.steps", over=TIED_GAMES)
def steps(game: Game) -> Answer:
    """The steps of backward induction take each inner node once, after its children, and show
    what each move pays and which moves are best.

    Proof. A subgame's payoffs under a profile depend only on the moves within it, so they are
    settled when its root is reached, and no later step changes them.
    """
    profile = survey_outcomes(game).outcomes[-1].profile()
    done = set(game.leaves)
    for at, options, best, chosen, value in induction_steps(game, profile):
        node, children = game.nodes[at], game.children[at]
        paid = [play(game, profile, child) for child in children]
        own = [payoffs[node.player] for payoffs in paid] if isinstance(node, Decision) else []
        unbeaten = [move for move, payoff in enumerate(own) if all(payoff >= x for x in own)]
        if at in done or not done.issuperset(children):
            return Fails(f"Node {at} is solved out of turn.")
        if (options, best, chosen, value) != (
            paid,
            unbeaten,
            profile.get(at),
            play(game, profile, at),
        ):
            return Fails(f"The step at node {at} is wrong.")
        done.add(at)
    return len(done) == len(game.nodes)


@claim("solution.best-replies", over=Profiles(TINY_GAMES))
def best_replies(game: Game, profile: Profile) -> Answer:
    """A profile is Nash exactly if no player's best reply pays her more, and one pass from the
    leaves finds that reply. It is subgame-perfect exactly if no single move gains by a change.

    Proof. With the others' moves fixed, a player faces a one-player game, which backward induction
    solves. Her moves off the new path of play do not affect her payoff. The second part is
    `induction.complete`.
    """
    judgement = judge_profile(game, profile)
    shown = profile_text(game, profile)
    truth = play(game, profile), is_nash(game, profile), is_subgame_perfect(game, profile)
    if (judgement.payoffs, judgement.nash, judgement.subgame_perfect) != truth:
        return Fails(f"Best replies misjudge {shown}.")
    gains = []
    for player, before in enumerate(play(game, profile)):
        best = max(play(game, profile | other)[player] for other in pure_strategies(game, player))
        gains += [(0, player, before, best)] * (best > before)
    if gains != [(d.root, d.player, d.before, d.after) for d in judgement.deviations]:
        return Fails(f"The deviations from {shown} are not the best ones.")
    for _, player, changes, _, after in judgement.deviations:
        own = all(at in game.decisions(player) and changes[at] != profile[at] for at in changes)
        if not own or play(game, profile | changes)[player] != after:
            return Fails(f"The deviation of {game.players[player]} does not pay what is said.")
    return True


@claim("solution.lapses", over=Profiles(TINY_GAMES))
def one_shot_deviations_are_found(game: Game, profile: Profile) -> Answer:
    """One pass finds every node where the mover gains by changing that move alone. In a Nash
    equilibrium, no such node is on the path of play.

    Proof. Changing one move swaps one child's payoffs for another's. At a node that play reaches
    with probability p > 0, the change would gain p times as much in the whole game.
    """
    expected: list[tuple[int, int, int, int, Fraction, Fraction]] = []
    for player in range(len(game.players)):
        for at in game.decisions(player):
            moves = range(len(game.children[at]))
            paid = [play(game, profile | {at: move}, at)[player] for move in moves]
            if (before := paid[profile[at]]) < (after := max(paid)):
                expected.append((at, player, profile[at], paid.index(after), before, after))
    if one_shot_deviations(game, profile) != sorted(expected):
        return Fails(
            f"The solver gets the one-shot deviations from {profile_text(game, profile)} wrong."
        )
    reached = nodes_reached(game, profile)
    on_path = any(at in reached for at, *_ in expected)
    return not (on_path and is_nash(game, profile))


@claim("solution.path", over=Profiles(TINY_GAMES))
def path(game: Game, profile: Profile) -> Answer:
    """The path of play holds exactly the moves above the leaves that play can reach. A strategy
    matters only at the nodes that some play of the others then reaches.

    Proof. A node is reached exactly if its parent is, by the mover's choice or by a chance move of
    positive probability. From each reached node, play goes on to a leaf.
    """
    on_path = [0, *(game.children[at][move] for at, move in path_of_play(game, profile))]
    if on_path != nodes_reached(game, profile):
        return Fails(f"The path of {profile_text(game, profile)} is wrong.")
    strategy = {at: profile[at] for at in game.decisions(0)}
    met = {at for other in pure_profiles(game) for at in nodes_reached(game, other | strategy)}
    return needed_part(game, strategy) == {at: strategy[at] for at in strategy if at in met}


@claim("solution.table", over=TIED_GAMES)
def table(game: Game) -> Answer:
    """A cell of the strategic form is Nash exactly if each player's payoff there is the greatest
    along her line. It is subgame-perfect exactly if it also has no incredible threat.

    Proof. A player's line holds the profiles that she can bring about alone. An incredible threat
    is a node where one changed move gains, and `induction.complete` says that these suffice.
    """
    strategies, cells = marked_table(game)
    profiles = []
    for key, cell in cells.items():
        chosen = (own[place] for own, place in zip(strategies, key, strict=True))
        profiles.append(profile := {at: move for own in chosen for at, move in own.items()})
        truth = play(game, profile), is_nash(game, profile), is_subgame_perfect(game, profile)
        if (cell.payoffs, cell.nash, cell.subgame_perfect) != truth:
            return Fails(f"The cell of {profile_text(game, profile)} is wrongly marked.")
    return all(profiles.count(profile) == 1 for profile in pure_profiles(game))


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
