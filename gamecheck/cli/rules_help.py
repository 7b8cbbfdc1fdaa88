"""Help that lists the impartial games, which are loaded only if it is asked for."""

from typing import Any

from typer.core import TyperCommand


class CommandOnRules(TyperCommand):
    """Fills in {games} and {periodic_games} in the help of the arguments."""

    def format_help(self, *arguments: Any) -> None:
        from ..games.words import listed
        from ..impartial.games import examples
        from ..impartial.sums import SumOfHeaps

        lists = {"{games}": examples(), "{periodic_games}": examples(SumOfHeaps)}
        for parameter in map(vars, self.params):
            for blank, games in lists.items():
                if text := parameter.get("help"):
                    parameter["help"] = text.replace(blank, listed(games, "or"))
        super().format_help(*arguments)
