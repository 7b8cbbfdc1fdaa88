"""Backward induction in words, one node at a time."""

from ...games import Decision, Game, backward_induction
from ...games.labels import Labels
from ...games.words import listed, payoffs_text
from ...reporting.pages.blocks import Items
from ...solving.steps import Step, induction_steps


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
