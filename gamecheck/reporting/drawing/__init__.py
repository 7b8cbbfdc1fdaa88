"""Pictures. A game or position becomes a scene of plain shapes, written as SVG or TikZ."""
