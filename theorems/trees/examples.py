"""The worked examples and figures of this chapter."""

from gamecheck import tree_svg
from gamecheck.games import Game, from_plain
from gamecheck.games.words import counted, listed
from gamecheck.reporting.drawing.diagrams import grid_svg
from gamecheck.reporting.pages.blocks import Figure

from ..illustrations import Illustration, example, shown


def market_entry() -> Game:
    reply = {"player": "Incumbent", "moves": {"fight": [-1, -1], "share": [1, 1]}}
    tree = {"player": "Entrant", "moves": {"in": reply, "out": [0, 2]}}
    return from_plain({"players": ["Entrant", "Incumbent"], "tree": tree})


def risky_entry() -> Game:
    reply = {"player": "Incumbent", "moves": {"fight": [-1, -1], "share": [1, 1]}}
    market = {"boom": {"p": "1/3", "then": [4, 1]}, "slump": {"p": "2/3", "then": reply}}
    tree = {"player": "Entrant", "moves": {"out": [0, 2], "in": {"chance": market}}}
    return from_plain({"players": ["Entrant", "Incumbent"], "tree": tree})


def one_round(*results: list[int]) -> Game:
    a, b, c, d = results
    moves = {
        "left": {"player": "Black", "moves": {"p": a, "q": b}},
        "right": {"player": "Black", "moves": {"r": c, "s": d}},
    }
    return from_plain({"players": ["White", "Black"], "tree": {"player": "White", "moves": moves}})


@example("tic-tac-toe.fifteen")
def fifteen() -> Illustration:
    square = [[2, 7, 6], [9, 5, 1], [4, 3, 8]]
    diagonals = [[square[n][n] for n in range(3)], [square[n][2 - n] for n in range(3)]]
    totals = {sum(line) for line in (*square, *zip(*square, strict=True), *diagonals)}
    return shown(
        f"Number the squares like this, and every line totals {listed(totals, 'or')}.",
        grid_svg("A magic square", square, marked=[(n, n) for n in range(3)]),
    )


@example("first-tree")
def first_tree() -> Illustration:
    game = risky_entry()
    caption = (
        f"A game with {counted(len(game.decisions()), 'decision')}, a move of chance and"
        f" {counted(len(game.leaves), 'leaf', 'leaves')}. Its length is {game.length}."
    )
    return [Figure([tree_svg(game)], caption)]
