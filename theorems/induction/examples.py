"""The worked examples and figures of this chapter."""

from fractions import Fraction

from gamecheck import outcomes_text, profile_text, tree_svg
from gamecheck.games import (
    WHITE,
    Decision,
    Game,
    backward_induction,
    count_equilibria,
    count_profiles,
    equilibria_by_outcome,
    induction_outcomes,
    induction_solutions,
    is_subgame_perfect,
    strategic_form,
    subgame_perfect_equilibria,
)
from gamecheck.games.examples import strategic_form_example, three_politicians, tie_that_matters
from gamecheck.games.labels import Labels
from gamecheck.games.words import counted, listed, payoffs_text
from gamecheck.reporting.drawing.diagrams import grid_svg
from gamecheck.reporting.pages.blocks import Figure, Items, Widget
from gamecheck.solving.steps import Step, induction_steps

from ..illustrations import Illustration, example, shown, strategy_names
from ..trees.examples import market_entry, one_round, risky_entry


def step_text(game: Game, step: Step) -> str:
    labels, node = Labels(game), game.nodes[step.node]
    route = " and ".join(f"“{labels.move(*edge)}”" for edge in labels.route(step.node))
    place, value = f"After {route}" if route else "At the start", payoffs_text(step.value)
    if not isinstance(node, Decision) or step.chosen is None:
        return f"{place}, chance averages its moves to {value}."
    options = zip(step.options, node.moves, strict=True)
    offers = listed(f"{payoffs[node.player]} from “{move}”" for payoffs, move in options)
    tie = "That is a tie, and she" if len(step.best) > 1 else "She"
    return (
        f"{place}, {game.players[node.player]} gets {offers}. {tie} takes"
        f" “{node.moves[step.chosen]}”, so the node is worth {value}."
    )


def steps_of(game: Game) -> Items:
    steps = induction_steps(game, backward_induction(game).profile)
    return Items([step_text(game, step) for step in steps], numbered=True)


def is_or_not(true: bool) -> str:
    return "is" if true else "is not"


@example("induction.exists")
def exists() -> Illustration:
    game = risky_entry()
    return [
        "A firm may enter a market before it knows how trade will go.",
        Figure([tree_svg(game, solved=True)]),
        steps_of(game),
    ]


@example("induction.sound")
def sound() -> Illustration:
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
        f" this profile {is_or_not(is_subgame_perfect(game, profile))} subgame-perfect.",
        tree_svg(game, solved=True, title=""),
    )


@example("induction.complete")
def complete() -> Illustration:
    game = strategic_form_example()
    perfect = list(subgame_perfect_equilibria(game))
    induced = [solution.profile for solution in induction_solutions(game)]
    return shown(
        f"Of this game's {count_profiles(game)} profiles, the definition finds {len(perfect)} to be"
        f" subgame-perfect. Backward induction, breaking its ties every way, reaches"
        f" {sum(profile in induced for profile in perfect)} of them.",
        *(tree_svg(game, profile=each, title="", key=False) for each in perfect),
    )


@example("induction.counted-outcomes")
def counted_outcomes() -> Illustration:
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
def unique() -> Illustration:
    game = market_entry()
    profile, payoffs = backward_induction(game)
    return shown(
        f"This game has {'ties' if game.has_ties else 'no ties'}, and"
        f" {counted(count_equilibria(game), 'backward-induction profile')}:"
        f" {profile_text(game, profile)}, which pays {payoffs_text(payoffs)}.",
        tree_svg(game, solved=True),
    )


@example("induction.zero-sum-value")
def value() -> Illustration:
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
def ordinal() -> Illustration:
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
def affine() -> Illustration:
    game = risky_entry()
    changed = game.with_payoffs(lambda pays: (3 * pays[0] + Fraction(1), pays[1]))
    return shown(
        "Replace each of the entrant's payoffs $x$ by $3x + 1$. The outcome was"
        f" {outcomes_text(induction_outcomes(game))}, and is now"
        f" {outcomes_text(induction_outcomes(changed))}.",
        tree_svg(game, solved=True, title="Before", key=False),
        tree_svg(changed, solved=True, title="After", key=False),
    )


@example("try-induction")
def induction_widget() -> Illustration:
    game = strategic_form_example()
    labels = Labels(game)
    solutions, outcomes = [], []
    for profile, payoffs in induction_solutions(game):
        induction = induction_steps(game, profile)
        ties = [
            f"{labels.mover(at)} takes {labels.move(at, profile[at])} {labels.place(at)}"
            for at in (step.node for step in induction if len(step.best) > 1)
        ]
        steps = [
            {
                "node": step.node,
                "move": step.chosen,
                "value": payoffs_text(step.value),
                "text": step_text(game, step),
            }
            for step in induction
        ]
        ending = f"The outcome is {payoffs_text(payoffs)}."
        outcomes.append(f"If {listed(ties)}, the outcome is {payoffs_text(payoffs)}.")
        solutions.append({"ties": listed(ties), "steps": steps, "ending": ending})
    widget = Widget(
        "induction",
        {"svg": tree_svg(game, values="hidden", title="", key=False), "solutions": solutions},
        [Figure([tree_svg(game, solved=True, title="")], " ".join(outcomes)), steps_of(game)],
    )
    return [widget]
