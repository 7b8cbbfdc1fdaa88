"""Zermelo's theorem.

White and Black play for a win (W), a draw (T) or a win for Black (B). A player can force a result
if one of her strategies gets it against every strategy of the opponent.
"""

from collections.abc import Callable, Iterable

from z3 import And, Not, PbEq, Xor

from gamecheck.checking.answers import Answer, Fails, suppose
from gamecheck.checking.declare import claim, in_logic, proved_by
from gamecheck.checking.domains import RoundGames, WinDrawLossGames
from gamecheck.checking.models import (
    AnyContest,
    AnyRounds,
    Formula,
    Labellings,
    Rounds,
    exists,
    for_all,
)
from gamecheck.games import (
    AT_LEAST_A_DRAW,
    BLACK,
    WHITE,
    WIN,
    Game,
    Result,
    Strategy,
    can_force,
    forces,
    strategic_form,
    zermelo,
)
from gamecheck.games.words import listed

from .proofs import zermelo as proofs, zermelo_rounds, zermelo_tables

Quantifier = Callable[[Iterable[bool]], bool]


def cases_that_hold(game: Game) -> list[Result]:
    cases = {
        Result.WHITE_WINS: can_force(game, WHITE, WIN[WHITE]),
        Result.BLACK_WINS: can_force(game, BLACK, WIN[BLACK]),
        Result.DRAW: all(can_force(game, p, AT_LEAST_A_DRAW[p]) for p in (WHITE, BLACK)),
    }
    return [case for case, holds in cases.items() if holds]


@claim("zermelo.trichotomy", over=WinDrawLossGames(small=True))
def trichotomy(game: Game) -> Answer:
    """In a two-player game without chance that ends in a win, a draw or a loss, exactly one of
    these holds: White can force a win; Black can force a win; each can force at least a draw.

    Proof. Score the results 1, 0 and −1 for White and take a backward-induction profile. As the
    game is zero-sum, each player's strategy in it secures its value, which gives one of the cases.
    No two hold at once: play the two forcing strategies against each other.
    """
    cases = cases_that_hold(game)
    result, strategies = zermelo(game)
    if cases != [result]:
        return Fails(
            f"The solver says {result.value}; {listed(c.value for c in cases)} can be forced."
        )
    goals = AT_LEAST_A_DRAW if result is Result.DRAW else WIN
    entitled = {player for player in (WHITE, BLACK) if result in goals[player]}
    shown = {p for p, strategy in strategies.items() if forces(game, p, strategy, goals[p])}
    return shown == entitled or Fails(f"The solver's strategy does not force {result.value}.")


proved_by(trichotomy, proofs.trichotomy)


@in_logic(trichotomy, Labellings(up_to=(5, 7, 8)))
def trichotomy_in_logic(game: AnyContest) -> Formula:
    cases = (
        game.can_force(WHITE, WIN[WHITE]),
        game.can_force(BLACK, WIN[BLACK]),
        And([game.can_force(player, AT_LEAST_A_DRAW[player]) for player in (WHITE, BLACK)]),
    )
    return PbEq([(case, 1) for case in cases], 1)


@claim("zermelo.determinacy", over=WinDrawLossGames(draws=False, small=True))
def determinacy(game: Game) -> Answer:
    """In a two-player game without chance or draws, exactly one player can force a win.

    Proof. Without draws, to force at least a draw is to force a win. Both players cannot, so the
    third case of the trichotomy is out.
    """
    winners = [player for player in (WHITE, BLACK) if can_force(game, player, WIN[player])]
    return len(winners) == 1 and winners == list(zermelo(game).strategies)


proved_by(determinacy, proofs.determinacy)


@in_logic(determinacy, Labellings(draws=False, up_to=(5, 7, 8)))
def determinacy_in_logic(game: AnyContest) -> Formula:
    return Xor(game.can_force(WHITE, WIN[WHITE]), game.can_force(BLACK, WIN[BLACK]))


def chain(game: Game, white: Quantifier, black: Quantifier, goal: set[Result]) -> bool:
    """A quantifier for each move in turn, around "the result is in the goal"."""
    leaves = game.leaves

    def rounds_from(at: int) -> bool:
        if at in leaves:
            return Result.of(leaves[at]) in goal
        return white(black(map(rounds_from, game.children[a])) for a in game.children[at])

    return rounds_from(0)


def results_allowed_by(game: Game, strategy: Strategy) -> set[Result]:
    """Every way that play can end if one player follows the strategy."""
    reached = [0]
    for at in reached:
        reached += [game.children[at][strategy[at]]] if at in strategy else game.children[at]
    return {Result.of(payoffs) for at, payoffs in game.leaves.items() if at in reached}


@claim("zermelo.quantifiers", over=RoundGames())
def quantifiers(game: Game) -> Answer:
    """For every K, the negation of ∃a₁∀b₁…∃a_K∀b_K "White wins" is ∀a₁∃b₁…∀a_K∃b_K "White does not
    win". So if White cannot force a win, Black can force at least a draw.

    Proof. By induction on K: ¬∃a∀b φ is ∀a∃b ¬φ, where φ is the chain for the other K − 1 rounds.
    Black's strategy answers each aᵢ with the bᵢ that the second chain provides.
    """
    white_wins = chain(game, any, all, WIN[WHITE])
    white_does_not = chain(game, all, any, AT_LEAST_A_DRAW[BLACK])
    blacks = zermelo(game).strategies.get(BLACK)
    safe = blacks is not None and all(
        result in AT_LEAST_A_DRAW[BLACK] for result in results_allowed_by(game, blacks)
    )
    return white_does_not == (not white_wins) == safe


proved_by(
    quantifiers,
    zermelo_rounds.negation_of_the_chain,
    zermelo_rounds.the_chains_say_what_can_be_forced,
    zermelo_rounds.otherwise_black_holds_the_draw,
)


@in_logic(quantifiers, Rounds(up_to=(3, 5, 6)), lemma="the negation of the chain")
def quantifiers_in_logic(game: AnyRounds) -> Formula:
    white_wins = game.chain(exists, for_all, game.white_wins)
    return Not(white_wins) == game.chain(for_all, exists, Not(game.white_wins))


@claim("zermelo.strategic-form", over=WinDrawLossGames(small=True))
def table_of_results(game: Game) -> Answer:
    """The table of a game of win, draw or loss without chance has a row of all W, or a column of
    all B, or both a row without B and a column without W. So no such game has the table
    TBW / WTB / BWT.

    Proof. Rows are White's strategies and columns are Black's, so this is the trichotomy. Every row
    of TBW / WTB / BWT has a B, and every column a W.
    """
    rows: dict[int, str] = {}
    for (row, _), payoffs in strategic_form(game).items():
        rows[row] = rows.get(row, "") + Result.of(payoffs).value
    table = list(rows.values())
    return (could_be_a_game(table) and not could_be_a_game(["TBW", "WTB", "BWT"])) or Fails(
        f"The table is {' / '.join(table)}."
    )


proved_by(
    table_of_results,
    zermelo_tables.some_row_or_column_is_safe,
    zermelo_tables.no_game_has_the_cyclic_table,
)


def could_be_a_game(table: list[str]) -> bool:
    rows, columns = list(map(set, table)), list(map(set, zip(*table, strict=True)))
    safe = any("B" not in row for row in rows) and any("W" not in column for column in columns)
    return {"W"} in rows or {"B"} in columns or safe


@claim(
    "false.zermelo-with-chance",
    over=WinDrawLossGames(chance=True, fair=True, small=True, up_to=4),
    expected="fails",
    corrected_by="zermelo.trichotomy",
)
def with_chance(game: Game) -> Answer:
    """The trichotomy holds with coin tosses, if "force" means whatever the coins show (in a game
    that starts with a player's choice).

    It holds without chance. With chance, each player can still secure the game's value, but only
    on average.
    """
    suppose(0 in game.decisions() and len(game.children[0]) > 1, "a player to choose first")
    if len(cases_that_hold(game)) == 1:
        return True
    exposed = [
        game.players[p] for p in (WHITE, BLACK) if not can_force(game, p, AT_LEAST_A_DRAW[p])
    ]
    return Fails(
        f"Neither player can force a win, and {listed(exposed)} cannot be sure even of a draw:"
        " the coin may fall the wrong way."
    )
