import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.base.errors import InputError
from core.base.exact import Exact
from core.base.typeset import Math
from core.lessons.text import MAX_CHARACTERS, Placeholder, Span, filled, parse_text


def line(text):
    return filled(text, lambda blank: Exact("1/4", r"\frac{1}{4}"))


def test_a_number_is_words_in_text_and_latex_in_a_formula():
    assert line("It is <<epsilon>>: $e^<<epsilon round=2>>$.") == (
        "It is 1/4: ",
        Math(r"e^{\frac{1}{4}}"),
        ".",
    )


@pytest.mark.parametrize(
    "text",
    [
        "$5 or $10",
        "5$ or 10$",
        "$5-$10",
        "a lone $",
        "$$",
        "$$ or $$$",
        "$$5 or $$10",
        "n << d >> 1",
        "<b>&amp;</b> {x} 100%",
        "a\nb",
    ],
)
def test_ordinary_text_stays_text(text):
    assert line(text) == (text,)


@pytest.mark.parametrize("ends", [("$$", "$$"), (r"\[", r"\]"), ("$$\n", "\r\n$$")])
def test_a_display_formula_spans_lines_and_takes_the_breaks_around_it(ends):
    latex = "a &= <<z>> \\\\[2mm]\nu &= \\text{if $x$}\n\t+ 1".replace("\nu", "\n u")
    assert line(f"So\n{ends[0]}{latex}{ends[1]}\nand \\(b\\).") == (
        "So",
        Math(latex.replace("<<z>>", r"{\frac{1}{4}}"), True),
        "and ",
        Math("b"),
        ".",
    )


def test_an_environment_needs_no_dollars_and_neighbours_stay_inline():
    latex = "\\begin{align*}a\\\\\nu\\end{align*}"
    assert line(f"{latex}$a$$b$ $c$$d$") == (
        Math(latex, True),
        Math("a"),
        Math("b"),
        " ",
        Math("c"),
        Math("d"),
    )


def test_a_dollar_can_be_escaped_in_text_and_formulas():
    assert line(r"\$x\$ and $\$1$") == ("$x$ and ", Math(r"\$1"))


@pytest.mark.parametrize("command", ["beta", "frac{1}{2}", "nu", "rho", "theta"])
@pytest.mark.parametrize("before", ["", "1 + "])
@pytest.mark.parametrize("end", ["$", "$$"])
def test_a_backslash_that_json_swallowed_is_refused(command, before, end):
    with pytest.raises(InputError, match=f"{command[:2]}.*backslash twice"):
        parse_text(json.loads(f'"{end}{before}\\{command}{end}"'))


@pytest.mark.parametrize(
    "inside", ["z 2", "z round=0", "z round=1 round=2", "z round=-1", "z round=٣", "z; exit()"]
)
def test_bad_options_are_refused(inside):
    with pytest.raises(InputError, match="each option once"):
        parse_text(f"<<{inside}>>")


def test_a_long_text_is_refused():
    with pytest.raises(InputError, match="3,000"):
        parse_text("$" * (MAX_CHARACTERS + 1))


names = st.from_regex(r"[a-z][a-z_.]{0,8}", fullmatch=True)
options = st.dictionaries(st.sampled_from(["round", "row", "pinned"]), st.integers(1, 10**8))
blanks = st.builds(Placeholder, names, options.map(lambda given: tuple(sorted(given.items()))))
words = st.text("ab $.,{}%&\nε", min_size=1)
latex = st.from_regex(r"[a-z^_{}+]([a-z ^_{}+]|\\[a-z,]){0,8}[a-z}]", fullmatch=True)


@given(st.lists(st.tuples(words, blanks, latex, blanks), max_size=4))
def test_what_is_written_is_read_back(parts):
    text = "".join("{}{}${}{}$".format(a.replace("$", r"\$"), b, c, d) for a, b, c, d in parts)
    assert parse_text(text) == [span for a, b, c, d in parts for span in (Span((a, b)), Span((c, d), True))]


@given(st.lists(st.sampled_from([*"$$\\ <>=x1\n\t", "<<", ">>", "z", " round="]), max_size=30).map("".join))
def test_any_text_is_refused_or_loses_none_of_its_letters(text):
    try:
        spans = parse_text(text)
    except InputError:
        return
    read = "".join(str(piece) for span in spans for piece in span.pieces)
    assert [each for each in read if each.isalnum()] == [each for each in text if each.isalnum()]
