"""Worked examples."""

from .plain import from_plain
from .tree import Game

__all__ = ["coin_game", "strategic_form_example", "three_politicians", "tie_that_matters"]


def strategic_form_example() -> Game:
    """An 8×4 table with eight pure Nash equilibria, of which two are subgame-perfect."""
    after_a = {
        "c": {"player": "I", "moves": {"e": [10, 2], "f": [0, 2]}},
        "d": {"player": "I", "moves": {"g": [0, 1], "h": [1, 2]}},
    }
    moves = {
        "a": {"player": "II", "moves": after_a},
        "b": {"player": "II", "moves": {"u": [2, 3], "v": [8, 2]}},
    }
    tree = {"player": "I", "moves": moves}
    return from_plain({"title": "Strategic form", "players": ["I", "II"], "tree": tree})


def three_politicians() -> Game:
    """An open vote on their own pay rise. Each wants it most, and next to be seen voting no."""
    players = ["First", "Second", "Third"]

    def after(votes: list[str]) -> object:
        if len(votes) == len(players):
            carried = votes.count("yes") >= 2
            return [1 + 2 * carried + (vote == "no") for vote in votes]
        moves = {vote: after([*votes, vote]) for vote in ("yes", "no")}
        return {"player": players[len(votes)], "moves": moves}

    return from_plain({"title": "Three politicians", "players": players, "tree": after([])})


def coin_game() -> Game:
    """If both agree to play, a fair coin picks the winner; a refusal is a draw."""
    toss = {"heads": {"p": "1/2", "then": [1, -1]}, "tails": {"p": "1/2", "then": [-1, 1]}}
    reply = {"player": "Black", "moves": {"agree": {"chance": toss}, "refuse": [0, 0]}}
    tree = {"player": "White", "moves": {"agree": reply, "refuse": [0, 0]}}
    return from_plain({"title": "A coin game", "players": ["White", "Black"], "tree": tree})


def tie_that_matters() -> Game:
    """Bob gets 3 either way, but how he would break his tie decides Ann's first move."""
    reply = {"player": "Bob", "moves": {"reward": [4, 3], "punish": [0, 3]}}
    tree = {"player": "Ann", "moves": {"in": reply, "out": [3, 4]}}
    return from_plain({"title": "A tie that matters", "players": ["Ann", "Bob"], "tree": tree})
