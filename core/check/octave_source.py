"""The functions of .m files, each cut out as a file of its own, so that local ones can be called too."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

_NAME = r"[A-Za-z]\w*"
# A quote after a value is a transpose.
_NOT_CODE = re.compile(
    r"""^[ \t]*[%\#]\{[ \t]*$(?s:.*?)^[ \t]*[%\#]\}[ \t]*$ | [%\#].* | \.\.\..*\n?
    | "(?:[^"\n]|"")*" | (?<![\w)\]}.'"])'(?:[^'\n]|'')*'""",
    re.MULTILINE | re.VERBOSE,
)
_BLOCKS = re.compile(
    r"""(?P<open>[(\[{]) | (?P<close>[)\]}])
    | (?<![\w.])(?: (?P<begin>function|if|for|parfor|while|switch|try|unwind_protect|spmd)
                  | (?P<end>end(?:function|if|for|while|switch|_try_catch|_unwind_protect)?) )\b""",
    re.VERBOSE,
)
_HEADER = re.compile(
    rf"function\s*(?:(?P<outputs>\[[^\]]*\]|{_NAME})\s*=\s*)?(?P<name>{_NAME})"
    r"[ \t]*(?:\((?P<inputs>[^)]*)\))?",
    re.ASCII,
)
_STRING_COMPARISON = re.compile(
    rf'(?<![\w.])({_NAME}(?:\.\w+|\([\w, ]*\)|\{{[\w, ]*\}})*) *([=~])= *("[^"\n]*")'
)
_STRING_ARRAY = re.compile(r'= *(\[ *"[^"\n]*"(?:[,; ]+"[^"\n]*")+ *\])')
_ARGUMENTS = re.compile(
    r"^[ \t]*arguments[ \t]*(?:\(\w+\))?[ \t]*(?:%.*)?$(?s:.*?)^[ \t]*end\b", re.MULTILINE
)


@dataclass(frozen=True)
class MatlabDefinition:
    name: str  # by which it is called
    path: Path
    text: str  # with every line where it is in its file
    line: int = 1
    inputs: tuple[str, ...] | None = None  # None for a class
    outputs: tuple[str, ...] = ()

    @property
    def code(self) -> str:
        return _code_of(self.text)

    @property
    def required(self) -> int:
        """How many inputs it needs, going by what it asks of `nargin` and `exist`."""
        inputs, asked = self.inputs or (), re.findall(r"nargin\s*([<>]=?|==)\s*(\d+)", self.code)
        counts = [int(count) - (sign in ("<", ">=")) for sign, count in asked]
        counts += [at for at, name in enumerate(inputs) if re.search(rf"exist\s*\(\s*.{name}\b", self.text)]
        return min([*counts, len(inputs)])


def definitions_in(paths: Sequence[Path]) -> list[MatlabDefinition]:
    """With distinct names. A file's own function keeps its name before any local one."""
    texts = {path: _read(path) for path in paths}
    mentions = Counter(word for text in texts.values() for word in set(re.findall(_NAME, _code_of(text))))
    stems = {path.stem for path in paths}
    own: dict[Path, str] = {}
    for path, text in texts.items():
        code = _code_of(text).lstrip()
        if header := _HEADER.match(code) or re.match(rf"classdef\s*(?:\(.*?\))?\s*(?P<name>{_NAME})", code):
            # MATLAB goes by the file's name, but a course platform may have changed that.
            by_file = path.stem in mentions or header["name"] in stems
            own[path] = path.stem if by_file and re.fullmatch(_NAME, path.stem, re.ASCII) else header["name"]
    found: dict[str, MatlabDefinition] = {}
    for path, text in texts.items():
        for each in _definitions(path, text, own, set(found)):
            found[each.name] = each
    return list(found.values())


def _definitions(path: Path, text: str, own: dict[Path, str], taken: set[str]) -> Iterator[MatlabDefinition]:
    if _code_of(text).lstrip().startswith("classdef"):
        if path in own and own[path] not in taken:
            yield MatlabDefinition(own[path], path, text)
        return
    for index, each in enumerate(list(_functions(path, text))):
        is_own = index == 0 and path in own
        name = wanted = own[path] if is_own else each.name
        number = 1
        while name in taken or (name in own.values() and not (is_own and name == wanted)):
            number += 1
            name = f"{wanted}_{number}"
        taken.add(name)
        if name != wanted:
            text = _renamed(text, each.name, name)
        elif name != each.name:
            start = _HEADER.search(_code_of(text))
            assert start
            text = text[: start.start("name")] + name + text[start.end("name") :]
    yield from _functions(path, text)


def _functions(path: Path, text: str) -> Iterator[MatlabDefinition]:
    code = _code_of(text)
    for start, end in _spans(code):
        if header := _HEADER.match(code, start):
            lines = text.count("\n", 0, start)
            found = MatlabDefinition(header["name"], path, "\n" * lines + text[start:end] + "\n", lines + 1)
            inputs, outputs = (
                re.findall(rf"{_NAME}|~", header[part] or "") for part in ("inputs", "outputs")
            )
            yield replace(found, inputs=tuple(inputs), outputs=tuple(outputs))


def _spans(code: str) -> list[tuple[int, int]]:
    """Of the functions that are not nested. Where they have no `end`, each runs up to the next."""
    brackets, blocks, starts, spans = 0, list[re.Match[str]](), [], []
    for token in _BLOCKS.finditer(code):
        if token["open"] or token["close"]:
            brackets = max(0, brackets + (1 if token["open"] else -1))
        elif token["begin"] == "function":
            brackets = 0
            blocks.append(token)
            starts.append(token.start())
        elif brackets:
            continue
        elif not token["end"]:
            blocks.append(token)
        elif blocks and (block := blocks.pop())["begin"] == "function" and not blocks:
            spans.append((block.start(), token.end()))
    unclosed = any(block["begin"] == "function" for block in blocks)
    return list(zip(starts, [*starts[1:], len(code)], strict=True)) if unclosed else spans


def _read(path: Path) -> str:
    """Only comments and strings can hold more than ASCII, so the encoding does not matter."""
    text = _ARGUMENTS.sub(_defaults, path.read_text("utf-8-sig", "replace"))
    # To Octave a "string" is a row of letters, and it would give other answers in silence.
    text = _STRING_ARRAY.sub(r"= string(\1)", text)
    return _STRING_COMPARISON.sub(lambda each: f"{each[2].strip('=')}strcmp({each[1]}, {each[3]})", text)


def _defaults(block: re.Match[str]) -> str:
    """Octave ignores those of an `arguments` block."""
    found = (re.match(r"\s*((\w+)(?:\.\w+)?)[^=%]*=([^%]*)", line) for line in block[0].split("\n"))
    lines = []
    for each in found:
        # Options by name, such as `options.verbose`, are never given. `exist` marks them as optional.
        unset = each and (
            f"~exist('{each[1]}', 'var')" if each[1] == each[2] else f"true || exist('{each[2]}')"
        )
        lines.append(f"if {unset}, {each[1]} = {each[3].rstrip('; ')}; end" if each else "")
    return "\n".join(lines)


def _code_of(text: str) -> str:
    """With blanks for comments, strings and continuations, so that every position stays."""
    return _NOT_CODE.sub(lambda each: " " * len(each[0]), text)


def _renamed(text: str, old: str, new: str) -> str:
    for use in reversed(list(re.finditer(rf"(?<![\w.]){old}\b", _code_of(text)))):
        text = text[: use.start()] + new + text[use.end() :]
    return text
