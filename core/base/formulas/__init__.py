"""Finding formulas, and the way from LaTeX to SVG, which is slow to load: use core.base.typeset for that."""
