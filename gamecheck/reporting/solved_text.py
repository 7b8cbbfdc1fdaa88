"""What `solve` says about a game, as text."""

from ..games import Chance, Result, Strategy, Verdict
from ..games.labels import Labels
from ..games.numbers import number_text
from ..games.paths import path_of_play
from ..games.words import counted, listed, payoffs_text
from ..solving.fast import game_length
from ..solving.outcomes import Outcome
from ..solving.replies import Judgement
from ..solving.solved import Equilibrium, Solved
from ..solving.steps import Step
from .pictures import printable
from .play_text import MOST_MOVES, abridged, indented, one_shot_line, play_lines, profile_line

_MOST_OUTCOMES = 20
_MOST_STEPS = 100
_MOST_OPTIONS = 12


def solved_text(solved: Solved) -> str:
    labels = solved.labels
    sections = [_summary(solved), _node_order(labels), _outcomes(solved)]
    if solved.verdict:
        sections.append(verdict_lines(labels, solved.verdict))
    if solved.steps:
        sections.append(step_lines(labels, solved.steps))
    if solved.table:
        from .table_text import table_lines

        sections.append(table_lines(labels, solved.table))
    if solved.judgement:
        sections.append(judgement_lines(labels, solved.judgement))
    sections.append(_answers(solved))
    return "\n\n".join("\n".join(map(printable, lines)) for lines in sections if lines)


def _summary(solved: Solved) -> list[str]:
    game, players = solved.game, solved.labels.players
    strategies = map(" ".join, zip(players, solved.strategy_counts, strict=True))
    count = solved.survey.equilibria if solved.survey else "not counted"
    return [game.title] * bool(game.title) + [
        f"{counted(len(game.nodes), 'node')}, length {game_length(game):,}",
        f"Pure strategies: {'; '.join(strategies)}",
        f"Subgame-perfect equilibria in pure strategies: {count}",
    ]


def _node_order(labels: Labels) -> list[str]:
    """Where a player's labels repeat, they do not say which node each move is for."""
    lines = []
    for name, nodes in zip(labels.players, labels.own_nodes, strict=True):
        if len(nodes) <= MOST_MOVES:
            moves = [move for at in nodes for move in labels.moves(at)]
            if len(set(moves)) < len(moves):
                lines.append(f"  {name}: {'; '.join(map(labels.place, nodes))}")
    return lines and ["A strategy lists a player's moves at her nodes in this order:", *lines]


def _outcomes(solved: Solved) -> list[str]:
    labels = solved.labels
    payees = f"as payoffs to ({', '.join(labels.players)})"
    if solved.survey is None:
        (one,) = solved.solutions
        return [
            f"The limit on outcomes was reached: {solved.limit}.",
            f"Here is one backward-induction outcome, {payees}. There may be others.",
            f"  {payoffs_text(one.payoffs)}",
            *indented(_equilibrium(labels, one), 5),
        ]
    outcomes = solved.survey.outcomes
    shown = {solution.number: solution for solution in solved.solutions[:_MOST_OUTCOMES]}
    numbers = sorted({*range(1, min(len(outcomes), _MOST_OUTCOMES) + 1), *shown})
    lines = [f"{counted(len(outcomes), 'backward-induction outcome')}, {payees}:"]
    for number in numbers:
        lines.append(f"  {number}. {_outcome(outcomes[number - 1])}")
        if number in shown:
            lines += indented(_equilibrium(labels, shown[number]), 5)
    if len(numbers) < len(outcomes):
        lines.append(f"  … and {len(outcomes) - len(numbers):,} more, which --json lists.")
    if len(shown) < len(outcomes):
        lines.append("  --outcome N gives a profile for outcome N.")
    return lines


def _outcome(outcome: Outcome) -> str:
    noun = "equilibrium" if outcome.equilibria.value == 1 else "equilibria"
    return f"{payoffs_text(outcome.payoffs)}  from {outcome.equilibria} {noun}"


def _equilibrium(labels: Labels, solution: Equilibrium) -> list[str]:
    profile = [f"Profile: {profile_line(labels, solution.profile)}"] * bool(solution.profile)
    return profile + play_lines(labels, solution.path)


def _answers(solved: Solved) -> list[str]:
    lines = []
    if found := solved.nash_outcomes:
        perfect = {each.payoffs for each in solved.survey.outcomes} if solved.survey else set()
        shown = [payoffs_text(x) + "  subgame-perfect" * (x in perfect) for x in found]
        lines.append(f"Nash equilibria in pure strategies have {counted(len(found), 'outcome')}:")
        lines += indented(abridged(shown, _MOST_STEPS, "outcomes", str))
    for move, played in (solved.played or {}).items():
        lines += [
            f"Among equilibria in pure strategies, {move} is:",
            f"  played in {_how_often(played.subgame_perfect, 'subgame-perfect equilibri')};",
            f"  played in {_how_often(played.nash, 'Nash equilibri')};",
            f"  in the strategies of {_how_often(played.planned, 'subgame-perfect equilibri')},"
            " whether or not play gets there.",
        ]
    if solved.unanswered:
        lines.append(f"--nash or --played is not answered, as {solved.unanswered}.")
    return lines


def _how_often(frequency: str, stem: str) -> str:
    words = {"every": f"every {stem}um", "some": f"some {stem}a, not all", "none": f"no {stem}um"}
    return words[frequency]


def verdict_lines(labels: Labels, verdict: Verdict) -> list[str]:
    drawn = verdict.result is Result.DRAW
    goal = "at least a draw" if drawn else "a win"
    who = "each player" if drawn else labels.players[next(iter(verdict.strategies))]
    lines = [f"Zermelo's case, taking the higher payoff as a win: {who} can force {goal}."]
    for player, strategy in verdict.strategies.items():
        name = labels.players[player]
        if strategy:
            lines += [f"  {name} forces {goal} by playing:", *indented(_moves(labels, strategy), 4)]
        else:
            lines.append(f"  {name} gets {goal} without having to move.")
    return lines


def _moves(labels: Labels, strategy: Strategy) -> list[str]:
    def show(at: int) -> str:
        return f"{labels.place(at)}: {labels.move(at, strategy[at])}"

    return abridged(sorted(strategy), MOST_MOVES, "moves", show)


def step_lines(labels: Labels, steps: list[Step]) -> list[str]:
    def show(number: int) -> str:
        return f"{number + 1}. {_step(labels, steps[number])}"

    return [
        f"Backward induction to {payoffs_text(steps[-1].value)}, step by step:",
        *indented(abridged(range(len(steps)), _MOST_STEPS, "steps", show)),
    ]


def _step(labels: Labels, step: Step) -> str:
    node, moves = labels.game.nodes[step.node], labels.moves(step.node)

    def show(move: int) -> str:
        odds = f"{number_text(node.probabilities[move])} × " if isinstance(node, Chance) else ""
        return f"{odds}{moves[move]} {payoffs_text(step.options[move])}"

    options = abridged(range(len(moves)), _MOST_OPTIONS, "moves", show)
    place, value = labels.place(step.node), payoffs_text(step.value)
    if step.chosen is None:
        return f"{place}, chance averages {' + '.join(options)} = {value}"
    ties = [moves[move] for move in step.best if move != step.chosen]
    tie = f", tied with {listed(abridged(ties, _MOST_OPTIONS, 'moves', str))}" if ties else ""
    return (
        f"{place}, {labels.mover(step.node)} has {listed(options, 'or')},"
        f" and takes {moves[step.chosen]} {value}{tie}"
    )


def judgement_lines(labels: Labels, judgement: Judgement) -> list[str]:
    lines = play_lines(labels, path_of_play(labels.game, judgement.profile))
    lines_of_gains = abridged(
        judgement.lapses, MOST_MOVES, "nodes", lambda x: one_shot_line(labels, x)
    )
    if judgement.subgame_perfect:
        lines.append("It is a Nash equilibrium, and subgame-perfect: no one gains in any subgame.")
    elif judgement.nash:
        threats = "an incredible threat" if len(lines_of_gains) == 1 else "incredible threats"
        lines.append(f"It is a Nash equilibrium, but not subgame-perfect. It has {threats}:")
        lines += indented(lines_of_gains)
    else:
        lines.append("It is not a Nash equilibrium, and so not subgame-perfect.")
    for deviation in judgement.deviations:
        lines.append(
            f"{labels.players[deviation.player]} gets {number_text(deviation.after)} instead of"
            f" {number_text(deviation.before)} by changing to:"
        )
        lines += indented(_moves(labels, deviation.strategy))
    profile, payoffs = profile_line(labels, judgement.profile), payoffs_text(judgement.payoffs)
    return [f"The profile {profile} pays {payoffs}.", *indented(lines)]
