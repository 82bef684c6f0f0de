"""MATLAB functions as Python callables, in a real Octave."""

import inspect

import numpy as np
import pytest

from core.check import octave_process
from core.check.octave import OctaveCannot, matlab_functions
from core.process.user_code import UserCodeError

FILES = {
    "main.m": """% a script that cannot run; the end
load('absent.mat'); x = data(end, :)';
for k = 1:3, disp('function end'); end

function [total, parts] = sums(X, ...  the weights
                               w)
    %{
    if this were code
    %}
    figure; h = plot(w); h.LineWidth = 2; hold on; pause; fprintf(2, 'noise'); disp(X)
    parts = X(1:end, 1) .* w;
    total = helper(sum(parts));
end

function a = helper(b)
    a = b / 2;
end
""",
    "other.m": "function a = other(b)\na = helper(b);\nfunction a = helper(b)\nif b > 0, a = 10 * b; end\n",
    "smith_1_2_things.m": """function [rounds, cells, f, unset] = things(n)
    for t = 1:n, rounds(t) = struct('t', t, 'by', 'it', 'v', [1; 2]); end
    cells = {1, rounds(1)};
    f = @(x) x + n;
end
function answer = shapes(rounds, cells, f)
    answer = [isstruct(rounds), numel(rounds), size(rounds(1).v), iscell(cells), f(1), rounds(1).by == "it"];
end
function e = mixed(X, w, y)
    e = sum(w' .* (X(:, 1) ~= y));
end
function a = faulty(k)
    switch k
        case 1, a = k(3);
        case 2, a = fitcensemble(k, k);
        case 3, a = min([1 2; 3 4], [], 'all', 'linear');
        case 4, a = mispelt + 1;
        case 5, exit(3);
        case 6, a = input('How many?');
        case 7, for a = ["lt", "gt"], end
        case 8, a = round(1.234, 2);
    end
end
function a = optional(k, base, options)
    arguments
        k (1,1) double
        base {mustBePositive} = 3  % of the power
        options.less = 10;
    end
    a = [base ^ k, log(base ^ k - options.less)];
end
function a = loop(k)
    clear all
    a = other(2) + 1;
end
""",
    "broken.m": "function a = broken(b)\n\n  a = (b + ;\nend\n",
}


@pytest.fixture(scope="module")
def theirs(octave, tmp_path_factory):
    folder = tmp_path_factory.mktemp("Zoë's code")
    for name, text in FILES.items():
        (folder / name).write_bytes(f"% Grüße\n{text}".replace("\n", "\r\n").encode("cp1252"))
    with matlab_functions(folder) as functions:
        yield functions


def test_local_functions_are_called_without_their_script_and_keep_their_own_helpers(theirs):
    assert list(inspect.signature(theirs["sums"]).parameters) == ["X", "w"]
    total, parts = theirs["sums"](np.array([[1, 0], [2, 0], [3, 0]]), np.array([0.5, 1, 1]))
    assert (total, parts.tolist()) == (2.75, [0.5, 2, 3])
    assert theirs["other"](3) == 30


def test_what_it_returned_goes_back_as_it_was(theirs):
    rounds, cells, f = theirs["things"](3)
    assert [(each["t"], each["by"]) for each in rounds] == [(1, "it"), (2, "it"), (3, "it")]
    assert theirs["shapes"](rounds[:2], cells, f).tolist() == [1, 2, 2, 1, 1, 4, 1]


def test_each_vector_is_a_row_or_a_column_as_the_code_expects(theirs):
    X, w, y = np.array([[1, 0], [1, 0], [-1, 0]]), np.array([0.5, 0.25, 0.25]), np.array([1, -1, -1])
    assert theirs["mixed"](X, w, y) == 0.25


@pytest.mark.parametrize(
    ("case", "kind", "words"),
    [
        (1, UserCodeError, r"things.m, line 15: index \(3\): out of bound|things.m, line 15: k\(3\)"),
        (2, OctaveCannot, "line 16: fitcensemble is neither"),
        (3, OctaveCannot, "line 17: Octave fails on this"),
        (4, UserCodeError, "line 18: 'mispelt' undefined"),
        (5, UserCodeError, "line 19: the code ends MATLAB"),
        (6, OctaveCannot, "line 20: the code waits for input"),
        (7, OctaveCannot, "line 21: string is neither"),
        (8, OctaveCannot, "line 22: Octave fails on this"),
    ],
)
def test_a_fault_of_the_code_is_told_from_a_lack_of_octave(theirs, case, kind, words):
    with pytest.raises(kind, match=words):
        theirs["faulty"](case)


def test_defaults_hold_and_a_complex_number_is_not_taken_for_its_real_part(theirs):
    assert [each.default for each in inspect.signature(theirs["optional"]).parameters.values()][1:] == [
        None
    ] * 2
    np.testing.assert_array_equal(theirs["optional"](2), [9, np.nan])
    assert theirs["optional"](1, base=11).tolist() == [11, 0]


def test_a_file_that_octave_cannot_read_costs_only_itself(theirs):
    with pytest.raises(OctaveCannot, match=r"broken.m, line 4"):
        theirs["broken"](1)


def test_a_python_function_can_stand_in(theirs):
    assert theirs["loop"](2) == 21
    with theirs["other"].replaced_by(lambda k: theirs["helper"](k) + 100):
        assert theirs["loop"](2) == 102
    assert theirs["loop"](2) == 21


def test_without_octave_it_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(octave_process, "_USUAL_PLACES", ())
    with pytest.raises(OctaveCannot, match=r"winget.*brew.*apt"), matlab_functions(tmp_path):
        pass
