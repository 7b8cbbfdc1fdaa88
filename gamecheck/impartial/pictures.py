"""An analysed position, with its winning moves marked."""

from ..reporting.drawing.positions import chomp_scene, heaps_scene
from ..reporting.drawing.scene import Scene
from ..reporting.drawing.svg import scene_svg
from ..reporting.notebook import page, preformatted
from .chomp import bitten_square
from .position_report import PositionReport, report_text


def position_scene(report: PositionReport) -> Scene:
    """Every listed bite of Chomp, or the first listed move on heaps."""
    position, moves = report.position, report.moves or []
    if report.rules.kind == "chomp":
        return chomp_scene(position, [bitten_square(position, m) for m in moves], "winning bite")
    # A move of an octal game may split a heap or drop it, and so shift the others.
    after = moves[0] if moves and report.rules.kind != "octal" else None
    return heaps_scene(position, after, "taken by a winning move")


def position_html(report: PositionReport) -> str:
    drawn = "" if report.rules.kind == "custom" else scene_svg(position_scene(report))
    return page(drawn, preformatted(report_text(report)))
