"""LaTeX as lecturers type it, rewritten for latex2mathml. What that would misread in silence is refused."""

import re
from collections.abc import Iterator

from latex2mathml import commands
from latex2mathml.symbols_parser import convert_symbol

from core.base.errors import InputError

MAX_CHARACTERS = 2000
MAX_DEPTH = 12

_TOKEN = re.compile(r"\\(?:begin|end)\s*\{[^{}]*\}|\\operatorname\*|\\[a-zA-Z]+|\\.|.", re.DOTALL)
_TEXTS = {rf"\{name}" for name in ("text", "textrm", "textnormal", "textbf", "textit", "textsf", "texttt")}
_OPERATORS = {r"\operatorname": "name", r"\operatorname*": "limits"}
_IN_TEXT = {"~": " ", "\n": " ", r"\ ": " ", r"\,": " ", **{f"\\{each}": each for each in "%&#$_"}}
_DEFINING = (r"\def", r"\newcommand", r"\renewcommand", r"\newenvironment", r"\DeclareMathOperator")
_ENVIRONMENTS = {
    **dict.fromkeys(("align", "align*", "aligned", "split"), "align*"),
    **dict.fromkeys(("gather", "gather*", "gathered", "equation", "equation*"), "displaylines"),
    **{name: name for name in ("cases", "array", "smallmatrix")},
    **{f"{fence}matrix": f"{fence}matrix" for fence in ("", "p", "b", "B", "v", "V")},
}
_ACCENTS = ("ddot", "grave", "acute", "tilde", "dot", "hat")
_SAME_AS = {
    r"\mbox": r"\text",
    r"\mathbbm": r"\mathbb",
    r"\mathds": r"\mathbb",
    r"\mathdefault": r"\mathrm",
    r"\mathregular": r"\mathrm",
    r"\mathbfit": r"\boldsymbol",
    r"\widebar": r"\overline",
    **{f"\\{sign}": f"\\{name}" for sign, name in zip("\"`'~.^", _ACCENTS, strict=True)},
    r"\nonumber": "",
    r"\notag": "",
    r"\/": r"\,",
    "\\\n": r"\ ",
}
_REWRITTEN = (
    (r"\\label\{[^{}]*\}", ""),
    (r"\\\\\[-?[\d.]+\s*[a-z]{2}\]", r"\\\\"),  # more room between two lines
    (r"\\hspace\{([\d.]+)\}", r"\\hspace{\1em}"),  # as matplotlib has it
    (r"\\arg\s*(?:\\[,!]\s*)?\\(min|max)(?![a-zA-Z])", r"\\arg\1"),  # the limit goes under both words
    (r"\\tag(?=\{)", r"\\qquad\\tag"),
    (r":=", r"\\coloneq "),
    (r"\\not\s*=", r"\\ne "),
    (r"(?<!\\)(?<!\\left)(?<!\\right)\|\|", r"\\|"),
)


def rewritten(latex: str) -> str:
    if len(latex) > MAX_CHARACTERS:
        raise InputError(
            f"A formula may have {MAX_CHARACTERS:,} characters, and this one has {len(latex):,}."
        )
    for pattern, replacement in _REWRITTEN:
        latex = re.sub(pattern, replacement, latex)
    tokens = [_SAME_AS.get(token, token) for token in _TOKEN.findall(latex)]
    _check_pairs(tokens)
    return "".join(_in_mathematics(iter(tokens)))


def _check_pairs(tokens: list[str]) -> None:
    opened: list[tuple[str, str]] = []
    for token in ("".join(each.split()) for each in tokens):
        if token in ("{", r"\left") or token.startswith(r"\begin{"):
            closer = {"{": "}", r"\left": r"\right"}.get(token) or token.replace("begin", "end", 1)
            opened.append((token, closer))
            if len(opened) > MAX_DEPTH:
                raise InputError(f"A formula may be nested {MAX_DEPTH} deep at most.")
        elif token in ("}", r"\right") or token.startswith(r"\end{"):
            if not opened:
                raise InputError(f"A {token} closes nothing.")
            if opened[-1][1] != token:
                break
            opened.pop()
    if opened:
        raise InputError("A {} lacks its {}.".format(*opened[-1]))


def _in_mathematics(tokens: Iterator[str]) -> Iterator[str]:
    for token in tokens:
        if token in _TEXTS or token in _OPERATORS:
            if next((each for each in tokens if not each.isspace()), "") != "{":
                raise InputError(f"{token} needs its words in braces.")
            inside = iter(_until("}", tokens))
            if token in _OPERATORS:
                yield rf"\class{{{_OPERATORS[token]}}}" + ("".join(_in_words(r"\text", inside)) or "{}")
            else:
                yield "{" + "".join(_in_words(token, inside)) + "}"
        elif match := re.fullmatch(r"\\(begin|end)\s*\{(.*)\}", token):
            if match[2] not in _ENVIRONMENTS:
                raise InputError(f"There is no environment {match[2]}. Try align, cases or pmatrix.")
            # Without this, a first line that starts with [ or { would be read as its columns.
            empty = r"\hspace{0em}" * (match[1] == "begin" and match[2] != "array")
            yield rf"\{match[1]}{{{_ENVIRONMENTS[match[2]]}}}{empty}"
        elif token in ("%", "#", "$"):
            raise InputError(rf"Write \{token} for a {token} in a formula.")
        elif token in _DEFINING:
            raise InputError(rf"A formula cannot define commands with {token}. Try \operatorname{{name}}.")
        elif token.startswith(r"\math") and not _is_known(token):
            raise InputError(f"There is no command {token}.")
        else:
            yield f"{token} " if token[1:].isalpha() and token != r"\tag" else token


def _is_known(command: str) -> bool:
    known = (commands.LOCAL_FONTS, commands.CONVERSION_MAP, commands.MATH_NON_FONT_COMMANDS)
    return any(command in each for each in known) or bool(convert_symbol(command))


def _in_words(command: str, tokens: Iterator[str]) -> Iterator[str]:
    """latex2mathml ends words at the first brace, so a formula or a run's number is put between two."""
    words = ""
    for token in tokens:
        if token in ("$", "{"):
            inside = _until("$" if token == "$" else "}", tokens)
            yield f"{command}{{{words}}}" * bool(words) + "{" + "".join(_in_mathematics(iter(inside))) + "}"
            words = ""
        elif token.startswith("\\") and token not in _IN_TEXT:
            raise InputError(f"Within {command}, put {token} between dollars.")
        else:
            # As a reference, since latex2mathml would drop words that start with % as a comment.
            words += f"&#x{ord(_IN_TEXT.get(token, token)):X};"
    yield f"{command}{{{words}}}" * bool(words)


def _until(closer: str, tokens: Iterator[str]) -> list[str]:
    inside: list[str] = []
    depth = 0
    for token in tokens:
        if token == closer and not depth:
            return inside
        depth += (token == "{") - (token == "}")
        inside.append(token)
    raise InputError(f"A {closer} is missing within the words.")
