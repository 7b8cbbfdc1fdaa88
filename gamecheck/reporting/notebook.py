"""Games, solutions, tables and results as a notebook shows them."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import islice, product

from ..checking.evidence import ExitStatus, Record
from ..games import Board, Game, Profile, Solution, pure_strategies
from ..games.plain import distinct_names
from ..games.play import StrategicForm
from ..games.words import moves_text, payoffs_text
from ..solving.cases.solved import SolvedCases
from ..solving.solved import Solved
from ..solving.solved_rules import SolvedRules
from .cases_output import cases_text
from .drawing.cases import counterexample_svgs
from .drawing.lettering import number, visible
from .drawing.regions import regions_scene
from .drawing.scene import INK, PAPER, player_colour
from .drawing.svg import board_svg, scene_svg, tree_svg
from .explain import evidence_text, minimality
from .pictures import picture
from .rules_output import rules_text
from .solved_text import solved_text

_MOST_STRATEGIES = 32
_MOST_TABLES = 16
_MOST_TREES = 4
_CELL = "border:1px solid #999;padding:3px 10px;text-align:center;white-space:nowrap"
_NASH = "#FFF3BF"
_SURPRISES = {ExitStatus.FAILED: ", not as expected", ExitStatus.UNDECIDED: ", left undecided"}


def notebook_markup(value: object) -> str:
    """SVG for a game or a board, and HTML for the rest."""
    match value:
        case Game():
            return tree_svg(value)
        case Board():
            return board_svg(value)
        case Solution():
            return _solution(value)
        case StrategicForm():
            return _strategic_form(value)
        case Solved():
            profiles = [each.profile for each in value.solutions]
            return solutions_html(value.game, profiles, solved_text(value))
        case SolvedRules():
            return page(preformatted(rules_text(value)))
        case SolvedCases(cases=cases, window=window):
            plot = scene_svg(regions_scene(value)) if cases and len(window) <= 2 else ""
            return page(plot, preformatted(cases_text(value)))
        case Record():
            return page(_paragraph(f"{value.id}: {_status(value)}", "h4"), _record(value))
    raise TypeError(f"a {type(value).__name__} has no picture")


def page(*parts: str) -> str:
    """Jupyter would otherwise read a label between dollar signs as mathematics."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def preformatted(text: str) -> str:
    lines = "\n".join(map(_text, text.split("\n")))
    return f'<pre style="white-space:pre-wrap">{lines}</pre>'


def _text(text: str) -> str:
    return escape(visible(text))


def _paragraph(text: str, tag: str = "p") -> str:
    return f"<{tag}>{_text(text)}</{tag}>" if text else ""


def _solution(solution: Solution) -> str:
    heading = _paragraph(f"A backward-induction solution, paying {payoffs_text(solution.payoffs)}")
    if solution.game is None:
        return page(heading, preformatted(f"Move by node: {solution.profile}"))
    return page(heading, tree_svg(solution.game, solved=True, profile=solution.profile))


def solutions_html(game: Game, profiles: Sequence[Profile], text: str) -> str:
    """A tree for each of the first few profiles, above the text that gives them all."""
    trees = (tree_svg(game, solved=True, profile=profile) for profile in profiles[:_MOST_TREES])
    return page(*trees, preformatted(text))


def _strategic_form(form: StrategicForm) -> str:
    """The first player picks the row, the second the column, and any others the table."""
    game = form.game
    names = distinct_names(game.players)
    counts = [last + 1 for last in max(form)]
    labels = [
        [moves_text(game, s) or "no move" for s in islice(pure_strategies(game, p), count)]
        for p, count in enumerate(min(count, _MOST_STRATEGIES) for count in counts)
    ]

    def heading(player: int, text: str, span: str = "") -> str:
        return f'<th{span} style="{_CELL};color:{player_colour(player)}">{_text(text)}</th>'

    def cell(key: tuple[int, ...]) -> str:
        best = [
            all(form[(*key[:p], other, *key[p + 1 :])][p] <= payoff for other in range(counts[p]))
            for p, payoff in enumerate(form[key])
        ]
        payoffs = ", ".join(
            f'<span style="color:{player_colour(p)}">'
            + (f"<u>{number(payoff)}</u>" if best[p] else number(payoff))
            + "</span>"
            for p, payoff in enumerate(form[key])
        )
        return f'<td style="{_CELL}{f";background:{_NASH}" * all(best)}">{payoffs}</td>'

    parts = [_paragraph(game.title, "h4")]
    columns = [(place,) for place in range(len(labels[1]))] if len(labels) > 1 else [()]
    tables = list(islice(product(*(range(len(each)) for each in labels[2:])), _MOST_TABLES))
    for rest in tables if labels else ():
        fixed = (f"{names[p]}: {labels[p][place]}" for p, place in enumerate(rest, 2))
        rows = []
        if len(labels) > 1:
            rows.append("<td></td>" + heading(1, names[1], f' colspan="{len(columns)}"'))
        across = (heading(1, label) for each in labels[1:2] for label in each)
        rows.append(heading(0, names[0]) + "".join(across))
        rows += (
            heading(0, label) + "".join(cell((row, *column, *rest)) for column in columns)
            for row, label in enumerate(labels[0])
        )
        parts += [_paragraph("; ".join(fixed)), _table(rows)]
    parts.append(_paragraph("Best replies are underlined, and Nash equilibria are shaded."))
    if labels and (shown := len(tables) * len(columns) * len(labels[0])) < len(form):
        parts.append(_paragraph(f"Only {shown:,} of the {len(form):,} cells are shown."))
    return page(*parts)


def _table(rows: Iterable[str]) -> str:
    """Its colours are fixed, as the players' would not read on a dark theme."""
    body = "".join(f'<tr style="background:{PAPER};color:{INK}">{row}</tr>' for row in rows)
    return f'<table style="border-collapse:collapse">{body}</table>'


def _status(record: Record) -> str:
    return record.status + _SURPRISES.get(record.exit_status, "")


def _record(record: Record) -> str:
    parts = [_paragraph(record.statement)]
    if record.contradiction:
        parts.append(_paragraph("A proof and a counterexample contradict each other."))
    if found := record.counterexample:
        kind = "Smallest counterexample" if found.minimal else "Counterexample"
        drawn = counterexample_svgs(found)
        parts += [_paragraph(f"{kind} ({found.size_text}):"), *drawn.values()]
        if "" not in drawn:
            parts.append(preformatted(picture(found.case)))
        parts.append(_paragraph(f"{found.reason} {minimality(found)}"))
        parts.append(_paragraph(record.correction and f"Corrected: {record.correction}"))
    return "".join([*parts, preformatted(evidence_text(record))])
