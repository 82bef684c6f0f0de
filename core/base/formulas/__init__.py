"""The way from LaTeX to SVG. Only core.base.typeset imports it, since it is slow to load."""
