"""Chomp positions with their winning bites marked."""

from ...games import ImpartialGame, bite, bites, chomp
from ...games.chomp import Rows, Square
from .svg import chomp_svg

CHOMP = ImpartialGame(chomp)


def winning_bites(position: Rows) -> list[Square]:
    return [square for square in bites(position) if CHOMP.outcome(bite(position, square)) == "P"]


def winning_bites_svg(position: Rows) -> str:
    return chomp_svg(position, winning_bites(position), "winning bite")
