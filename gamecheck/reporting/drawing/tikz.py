"""Scenes as TikZ, which needs no library beyond TikZ itself."""

import unicodedata
from typing import Unpack

from ...games import Game
from .scene import Disc, Label, Scene, Shape, Stroke, coordinate
from .trees import TreeOptions, tree_scene

_POINTS_PER_PIXEL = 0.75
_LARGEST_SIDE = 16000
"""In points. TeX has no length over 16,383."""

_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}
_GREEK = (
    "α alpha β beta γ gamma δ delta ε varepsilon ζ zeta η eta θ theta ι iota κ kappa λ lambda μ mu"
    " ν nu ξ xi π pi ρ rho σ sigma τ tau υ upsilon φ varphi χ chi ψ psi ω omega Γ Gamma Δ Delta"
    " Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Φ Phi Ψ Psi Ω Omega"
)
_SIGNS = "≈ approx × times → rightarrow ← leftarrow ≤ leq ≥ geq ≠ neq ⊕ oplus ∞ infty"
_MATHS = f"{_GREEK} {_SIGNS}".split()
_SPELLINGS = {
    **{c: rf"\{c}" for c in "#$%&_{}"},
    **{c: rf"$\{name}$" for c, name in zip(_MATHS[::2], _MATHS[1::2], strict=True)},
    # Braces keep these from joining a neighbour in a ligature.
    **{c: f"{{{c}}}" for c in "-!?',"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "`": r"\textasciigrave{}",
    '"': r"\texttt{\char34}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "−": "$-$",
    "…": r"\ldots{}",
}
_PREAMBLE = r"""\documentclass[tikz,border=6pt]{standalone}
\usepackage{iftex}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\else
  \usepackage{fontspec} % for other scripts, name a font that has them: \setsansfont{...}
\fi
\begin{document}
"""


def tree_tikz(game: Game, **options: Unpack[TreeOptions]) -> str:
    """The picture of `tree_svg`, in TikZ."""
    return scene_tikz(tree_scene(game, **options))


def standalone(tikz: str) -> str:
    return f"{_PREAMBLE}{tikz}\\end{{document}}\n"


def beyond_pdflatex(tikz: str) -> list[str]:
    """The characters that pdfLaTeX may not know."""
    return sorted({c for c in tikz if c > "\u017e" and c not in "–—‘’“”„€"})


def scene_tikz(scene: Scene) -> str:
    box = scene.box
    unit = min(_POINTS_PER_PIXEL, _LARGEST_SIDE / max(box.right - box.left, box.bottom - box.top))
    shapes = (s for s in scene.shapes if not (isinstance(s, Label) and s.hidden))
    body = [f"  {command}" for shape in shapes for command in _commands(shape, unit)]
    colours = sorted({colour for shape in scene.shapes for colour in _colours(shape)})
    lines = [
        rf"\begin{{tikzpicture}}[x={unit:.4g}pt, y=-{unit:.4g}pt, line join=round, inner sep=0pt]",
        *(rf"  \definecolor{{{_name(c)}}}{{HTML}}{{{c[1:]}}}" for c in colours),
        *body,
        "\\end{tikzpicture}\n",
    ]
    return "\n".join(lines)


def _colours(shape: Shape) -> list[str]:
    if isinstance(shape, Label):
        return [span.colour for line in shape.text.lines for span in line]
    return [shape.colour, shape.fill or shape.colour]


def _name(colour: str) -> str:
    return f"game{colour[1:]}"


def _commands(shape: Shape, unit: float) -> list[str]:
    def length(pixels: float) -> str:
        return f"{pixels * unit:.2f}pt"

    def point(x: float, y: float) -> str:
        # TikZ reads a bare number as a length before it applies the unit, so large ones overflow.
        if max(abs(x), abs(y)) > _LARGEST_SIDE:
            return f"({length(x)},{length(-y)})"
        return f"({coordinate(x)},{coordinate(y)})"

    match shape:
        case Disc(x, y, radius, fill, colour):
            pen = f"draw={_name(colour)}, fill={_name(fill)}, line width={length(1.3)}"
            return [rf"\path[{pen}] {point(x, y)} circle[radius={length(radius)}];"]
        case Stroke(points, colour, width, dashes, inside):
            pen = f"draw={_name(colour)}, line width={length(width)}"
            if dashes:
                pen += f", dash pattern=on {length(dashes[0])} off {length(dashes[1])}"
            path = " -- ".join(point(x, y) for x, y in points)
            if inside:
                pen, path = f"{pen}, fill={_name(inside)}", f"{path} -- cycle"
            return [rf"\path[{pen}] {path};"]
        case Label(text, x, _, anchor):
            size = length(text.size)
            font = rf"\sffamily\fontsize{{{size}}}{{{size}}}\selectfont" + r"\bfseries" * text.bold
            return [
                rf"\node[anchor={_ANCHORS[anchor]}, font={font}]"
                f" at {point(x, shape.baseline(place))} {{"
                + "".join(rf"\textcolor{{{_name(c)}}}{{{_escape(part)}}}" for part, c in line)
                + "};"
                for place, line in enumerate(text.lines)
            ]


def _escape(text: str) -> str:
    return "".join(_SPELLINGS.get(c, c) for c in unicodedata.normalize("NFC", text))
