"""Where the formulas are in what a user has written."""

import re

from core.base.typeset import Line, Math

MOST_SEARCHED = 12_000  # characters: the search is quadratic where formulas are not closed

FORMULA = re.compile(
    r"""\\\$
    | (?<!\$)\$\$(?![$]) (?P<dollars>(?:\\[\s\S]|[^\\$]|\$(?!\$))+?) \$\$(?![$\d])
    | \\\[ (?P<brackets>(?:\\[\s\S]|[^\\])+?) \\\]
    | (?P<environment>\\begin\{(?P<name>(?:align|gather|equation)\*?)\} [\s\S]*? \\end\{(?P=name)\})
    | \\\( (?P<parentheses>(?:\\.|[^\\])+?) \\\)
    # No space just inside single dollars and no digit after them, so that "$5 or $10" stays text.
    | \$(?!\ ) (?P<dollar>(?:\\.|[^\\$])+) (?<!\ )\$(?!\d)
    """,
    re.VERBOSE,
)
DISPLAYED = ("dollars", "brackets", "environment")


def split_at_formulas(text: str) -> Line:
    pieces: list[str | Math] = []
    words, done = "", 0
    for match in FORMULA.finditer(text, endpos=MOST_SEARCHED):
        words, done = words + text[done : match.start()], match.end()
        if match.lastgroup is None:
            words += "$"
            continue
        if display := match.lastgroup in DISPLAYED:  # it has a line of its own anyway
            words, done = words.rstrip(), len(text) - len(text[done:].lstrip())
        pieces += [words, Math(match[match.lastgroup], display)]
        words = ""
    return tuple(filter(None, (*pieces, words + text[done:])))
