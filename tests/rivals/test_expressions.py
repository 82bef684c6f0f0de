import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.base.errors import InputError
from core.rivals.kernels import parse_kernel
from core.rivals.network.function import parse_function

X = np.random.RandomState(0).uniform(-1, 1, (12, 2))
DOT = X @ X.T
DISTANCE = ((X[:, None] - X) ** 2).sum(axis=2)
M = np.array([[2, 1], [1, 3]])


def joined(parts, operators):
    return st.builds(
        lambda a, op, b: (f"({a[0]}) {op[0]} ({b[0]})", op[1](a[1], b[1])),
        parts,
        st.sampled_from(operators),
        parts,
    )


def raised(parts):
    return st.builds(lambda a, p: (f"({a[0]})^{p}", a[1] ** p), parts, st.integers(1, 2))


small = st.floats(0.01, 1.5)
kernels = st.recursive(
    st.sampled_from([("linear", DOT), ("poly(2)", (1 + DOT) ** 2), ("metric([[2, 1], [1, 3]])", X @ M @ X.T)])
    | small.map(lambda c: (repr(c), np.full_like(DOT, c)))
    | small.map(lambda gamma: (f"rbf({gamma!r})", np.exp(-gamma * DISTANCE))),
    lambda parts: joined(parts, [("+", np.add), ("*", np.multiply)]) | raised(parts),
    max_leaves=5,
)
x = np.linspace(-1, 1, 9)
functions = st.recursive(
    st.sampled_from([("x", x), ("pi", np.full(9, math.pi))]) | small.map(lambda c: (repr(c), np.full(9, c))),
    lambda parts: (
        joined(parts, [("+", np.add), ("-", np.subtract), ("*", np.multiply)])
        | raised(parts)
        | parts.map(lambda a: (f"sin({a[0]})", np.sin(a[1])))
        | parts.map(lambda a: (f"max(-({a[0]}), 0)", np.maximum(-a[1], 0)))
    ),
    max_leaves=5,
)
TOKENS = [
    "linear",
    "rbf",
    "poly",
    "metric",
    "x",
    "sin",
    "max",
    "pi",
    "(",
    ")",
    "(",
    ")",
    "[",
    "]",
    ",",
    "+",
    "-",
    "*",
    "/",
    "^",
    "0",
    "1",
    "2",
    "0.5",
    "1e308",
    "1e999",
    ".",
    "if",
    "not",
    "_",
    "1j",
]
soup = st.lists(st.sampled_from([*TOKENS, " "]), max_size=9).map("".join) | st.text(max_size=12)


@given(kernels)
def test_every_expression_within_the_rules_is_a_kernel_with_the_right_values(case):
    text, expected = case
    kernel = parse_kernel(text)
    gram = kernel.gram(X, X)
    assert kernel.broken_rule is None
    np.testing.assert_allclose(gram, expected, rtol=1e-9, atol=1e-9 * np.abs(expected).max())
    assert np.linalg.eigvalsh(gram)[0] > -1e-9 * np.abs(gram).max()


@given(kernels, kernels)
def test_a_difference_breaks_a_rule_wherever_it_stands_and_still_has_a_matrix(a, b):
    kernel = parse_kernel(f"1 + 2*(linear*({a[0]}) - ({b[0]}))")
    assert "difference" in kernel.broken_rule
    scale = np.abs(a[1]).max() + np.abs(b[1]).max() + 1
    np.testing.assert_allclose(kernel.gram(X, X), 1 + 2 * (DOT * a[1] - b[1]), atol=1e-9 * scale)


@given(functions)
def test_a_typed_function_has_the_right_values(case):
    np.testing.assert_allclose(parse_function(case[0])(x), case[1], rtol=1e-9, atol=1e-9)


@given(st.lists(soup, min_size=8, max_size=8))
def test_any_text_gives_finite_values_or_a_refusal(texts):
    for text in texts:
        for evaluate in (lambda t: parse_kernel(t).gram(X, X), lambda t: parse_function(t)(x)):
            try:
                assert np.isfinite(evaluate(text)).all()
            except InputError as error:
                assert str(error).endswith(".")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2*rbf(0.5) + (linear + 1)^2", 2 * np.exp(-DISTANCE / 2) + (DOT + 1) ** 2),
        ("1 + 2*linear^2", 1 + 2 * DOT**2),
        (" RBF(1/2) × Linear²\n", np.exp(-DISTANCE / 2) * DOT**2),
        ("linear**3/4 + 1e-1", DOT**3 / 4 + 0.1),
        ("(3 − 1)*metric([[2, -1], [-1, 2]])", 2 * X @ [[2, -1], [-1, 2]] @ X.T),
    ],
)
def test_precedence_and_spellings(text, expected):
    assert parse_kernel(text).broken_rule is None
    np.testing.assert_allclose(parse_kernel(text).gram(X, X), expected, atol=1e-12)


def test_powers_bind_as_in_mathematics():
    assert parse_function("-x^2 + 2^3^2 + 2^-1")(np.array([3.0])) == -9 + 512 + 0.5


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("rbf(1) - linear", "difference"),
        ("-linear", "positive constant"),
        ("-2*linear", "constant must be positive"),
        ("linear + 0", "constant must be positive"),
        ("linear/-2", "constant must be positive"),
        ("1/rbf(1)", "quotient"),
        ("rbf(1)^0.5", "positive whole"),
        ("linear^-1", "positive whole"),
        ("poly(1.5)", "positive whole"),
        ("rbf(-1)", "γ must be positive"),
        ("metric([[1, 2], [2, 1]])", "positive definite"),
        ("metric([[1, 1], [1, 1]])", "positive definite"),
        ("metric([[2, 1], [0, 2]])", "symmetric"),
    ],
)
def test_the_broken_rule_is_named(text, rule):
    assert rule in parse_kernel(text).broken_rule


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Type a kernel"),
        ("rbf", "takes one number"),
        ("rbf(0,5)", "takes one number"),
        ("rbf(linear)", "takes one number"),
        ("rbf(1", "brackets"),
        ("2 rbf(1)", "lacks an operator"),
        ("0x10", "lacks an operator"),
        ("linear +", "incomplete"),
        ("linear - sigmoid(1)", "no kernel sigmoid"),
        ("linear # - 1", "cannot hold '#'"),
        ("open('file')", "cannot hold"),
        ("linear.__class__", "cannot be part"),
        ("2^linear", "power must be a number"),
        ("9^9^9^9", "not a finite number"),
        ("metric([[1, 0], [0]])", "square matrix"),
        ("metric([[1]])", "2 × 2"),
        ("poly(900)", "exceeds"),
        ("-" * 1500 + "1", "too deeply"),
        ("1+" * 1500 + "1", "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_evaluated_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        parse_kernel(text).gram(X, X)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2x", "lacks an operator"),
        ("y", "not known"),
        ("max(x)", "as in"),
        ("1/x", "at x = 0"),
        ("x(2)", "not known"),
    ],
)
def test_a_bad_function_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        parse_function(text)(x)
