"""Examples for the facts that the solver's faster methods rest on."""

from ....games import (
    WHITE,
    WIN,
    ImpartialGame,
    can_force,
    count_equilibria,
    endings,
    equilibria_by_outcome,
    from_plain,
    induction_outcomes,
    induction_solutions,
    nim,
    play,
    pure_strategies,
    zermelo,
)
from ....games.examples import strategic_form_example, tie_that_matters
from ....games.words import counted, listed, payoffs_text, place_text, profile_text
from ....reporting.drawing.svg import tree_svg
from ....reporting.pages.blocks import Block
from ..diagrams import grid_svg
from .registry import example, shown
from .trees import EMPTY_THREAT, market_entry


@example("induction.first-best-moves")
def in_order() -> list[Block]:
    game = tie_that_matters()
    profiles = (profile_text(game, each.profile) for each in induction_solutions(game))
    return shown(
        f"Backtracking over Bob's tie gives {' and then '.join(profiles)}. The first is drawn.",
        tree_svg(game, solved=True, title=""),
    )


@example("solution.best-replies", "solution.lapses")
def replies() -> list[Block]:
    game = market_entry()

    def compared(player: int, root: int) -> str:
        others = pure_strategies(game, player, root)
        best = max(play(game, EMPTY_THREAT | other, root)[player] for other in others)
        gets = play(game, EMPTY_THREAT, root)[player]
        return f"{game.players[player]} gets {gets} and could get at most {best}"

    return shown(
        f"Under the bold profile, {compared(0, 0)}; {compared(1, 0)}. But {place_text(game, 1)},"
        f" which play does not reach, {compared(1, 1)}.",
        tree_svg(game, profile=EMPTY_THREAT),
    )


@example("solution.path")
def path() -> list[Block]:
    game = strategic_form_example()
    profile = dict.fromkeys(game.decisions(), 0)
    ((leaf, _),) = endings(game, profile)
    unreached = [at for at in game.decisions() if leaf not in game.subtree(at)]
    return shown(
        f"Under the bold profile, play ends {place_text(game, leaf)}, at"
        f" {payoffs_text(game.leaves[leaf])}. The choices at {counted(len(unreached), 'node')} are"
        " off that path.",
        tree_svg(game, profile=profile, title=""),
    )


@example("counts.indifferent-follower")
def follower() -> list[Block]:
    numbers = "13", "24"
    picks = {n: {"player": "II", "moves": {d: [int(d), 0] for d in n}} for n in numbers}
    game = from_plain({"players": ["I", "II"], "tree": {"player": "I", "moves": picks}})
    return shown(
        f"With the numbers {listed(numbers)} there are {count_equilibria(game)} equilibria. II may"
        " mark either digit of each number, and I then takes the greater of the marked digits.",
        tree_svg(game, solved=True),
    )


@example("zermelo.every-subgame")
def every_subgame() -> list[Block]:
    game = ImpartialGame(nim).as_tree((1, 2))
    plan = zermelo(game).strategies[WHITE]
    own = game.decisions(WHITE)
    won = [at for at in own if can_force(game.subgame(at), WHITE, WIN[WHITE])]
    return shown(
        f"White can force a win from {len(won)} of her {len(own)} nodes. The bold strategy names a"
        " move at each, even at those that her own first move rules out.",
        tree_svg(game, profile=plan),
    )


@example("counts.many-ties")
def many_ties() -> list[Block]:
    reply = {"player": "II", "moves": {"c": [1, 0], "d": [2, 0], "e": [2, 0]}}
    tree = {"player": "I", "moves": {"a": reply, "b": reply}}
    game = from_plain({"players": ["I", "II"], "tree": tree})
    ways = sorted(equilibria_by_outcome(game).items())
    return shown(
        f"With $n = {len(game.children[0])}$, the solver counts"
        f" {listed(f'{count} equilibria that pay {pays[0]}' for pays, count in ways)}.",
        tree_svg(game, solved=True),
    )


@example("counts.widest-subgame")
def widest() -> list[Block]:
    game = strategic_form_example()
    widths = {at: len(induction_outcomes(game.subgame(at))) for at in game.decisions()}
    places = [place_text(game, at) for at, n in widths.items() if n == max(widths.values())]
    return shown(
        f"No subgame here has more than {counted(max(widths.values()), 'outcome')}. That many are"
        f" needed {listed(places)}.",
        tree_svg(game, solved=True, title=""),
    )


@example("counts.powers")
def powers() -> list[Block]:
    factors = [(2, 10), (3, 5), (1, 9), (2, 20)]
    gathered = {base: sum(n for b, n in factors if b == base) for base, _ in factors if base > 1}
    before, after = (
        " · ".join(f"{b}^{n}" for b, n in each) for each in (factors, gathered.items())
    )
    return shown(
        f"Gathering turns ${before}$ into ${after}$.",
        grid_svg("The gathered powers", [[*gathered], [*gathered.values()]], ["base", "exponent"]),
    )
