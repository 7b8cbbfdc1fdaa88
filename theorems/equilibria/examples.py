"""The worked examples and figures of this chapter."""

from gamecheck import tree_svg
from gamecheck.games import Profile, deviation_in_some_subgame, is_nash
from gamecheck.games.words import deviation_text

from ..illustrations import Illustration, example, shown
from ..induction.examples import is_or_not
from ..trees.examples import market_entry

EMPTY_THREAT: Profile = {0: 1, 1: 0}


@example("equilibrium.perfect-on-path", "equilibrium.last-mistake")
def empty_threat() -> Illustration:
    game = market_entry()
    deviation = deviation_in_some_subgame(game, EMPTY_THREAT)
    verdict = deviation_text(game, deviation) if deviation else "no one gains"
    return shown(
        "The incumbent threatens to fight, and the entrant stays out. This profile"
        f" {is_or_not(is_nash(game, EMPTY_THREAT))} a Nash equilibrium. Now look off the path of"
        f" play: {verdict.rstrip('.')}.",
        tree_svg(game, profile=EMPTY_THREAT),
    )
