"""What every function accepts, returns and refuses."""

import itertools
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose

import bothways as bw
from bothways import Beta, Normal

TINY, ALMOST_ONE, HUGE = 5e-324, 1 - 2**-53, 10**12
SHAPE = [3, 1e-100, 0.5, 1, 9e12]
PROBABILITY = [0.3, 0, TINY, ALMOST_ONE, 1]
LEVEL = [0.9, 1e-300, ALMOST_ONE]
SUCCESSES, TRIALS = [3, 0, 1, HUGE], [12, 1, HUGE]
X = [0.4, -np.inf, 0, TINY, ALMOST_ONE, 1, np.inf]
SCALE = [2, 1e-200, 1e200]

# Each call, with an ordinary value and then the extremes of each argument.
CALLS = {
    "diagnostic_posterior": (bw.diagnostic_posterior, [PROBABILITY] * 3),
    "Beta.sd": (lambda a, b: Beta(a, b).sd, [SHAPE, SHAPE]),
    "Beta.mode": (lambda a, b: Beta(a, b).mode, [SHAPE, SHAPE]),
    "Beta.update": (lambda a, k, n: Beta(a, 1).update(k, n).mean, [SHAPE, SUCCESSES, TRIALS]),
    "Beta.pdf": (lambda a, b, x: Beta(a, b).pdf(x), [SHAPE, SHAPE, X]),
    "Beta.prob_below": (lambda a, b, x: Beta(a, b).prob_below(x), [SHAPE, SHAPE, X]),
    "Beta.prob_above": (lambda a, b, x: Beta(a, b).prob_above(x), [SHAPE, SHAPE, X]),
    "Beta.quantile": (lambda a, b, q: Beta(a, b).quantile(q), [SHAPE, SHAPE, PROBABILITY]),
    "Beta.interval": (lambda a, b, c: Beta(a, b).interval(c), [SHAPE, SHAPE, LEVEL]),
    "Beta.hdi": (lambda a, b, c: Beta(a, b).hdi(c), [SHAPE, SHAPE, LEVEL]),
    "prob_greater": (lambda a, b, c: bw.prob_greater(Beta(a, b), Beta(c, 2)), [SHAPE] * 3),
    "Normal.update": (lambda s, t, n: Normal(0, s).update(1, t, n).hdi(), [SCALE, SCALE, TRIALS]),
    "Normal.pdf": (lambda s, x: Normal(0, s).pdf(x), [SCALE, X]),
    "Normal.quantile": (lambda s, q: Normal(0, s).quantile(q), [SCALE, PROBABILITY]),
    "binomial_p_value": (bw.binomial_p_value, [SUCCESSES, TRIALS, PROBABILITY]),
    "negative_binomial_p_value": (
        lambda *data: bw.negative_binomial_p_value(*data, alternative="less"),
        [SUCCESSES, TRIALS, PROBABILITY],
    ),
    **{
        method: (
            lambda *data, method=method: bw.proportion_interval(*data, method),
            [SUCCESSES, TRIALS, LEVEL],
        )
        for method in ("wilson", "wald", "clopper-pearson", "jeffreys")
    },
    "difference_interval": (bw.difference_interval, [SUCCESSES, TRIALS, SUCCESSES, TRIALS]),
    "coverage": (bw.coverage, [[12, 1, 10**5], PROBABILITY, LEVEL]),
    "binomial_log_bf": (
        lambda k, n, p, a: bw.binomial_log_bf(k, n, p, Beta(a, 1)),
        [SUCCESSES, TRIALS, PROBABILITY, SHAPE],
    ),
    "normal_log_bf": (bw.normal_log_bf, [[2, 0, -1e100], TRIALS, [1, 1e-100, 1e100]]),
    "t_test_log_bf": (
        lambda t, n, scale: bw.t_test_log_bf(t, n, None, scale, "greater"),
        [[2, 0, 1e-200, 1e100, -1e100], [9, 2, HUGE], [1, 1e-20, 1e20]],
    ),
    "max_bayes_factor": (bw.max_bayes_factor, [PROBABILITY]),
    "peeking_error": (lambda alpha: bw.peeking_error(3, alpha), [[0.05, 1e-100, ALMOST_ONE]]),
    "confidence_sequence": (
        lambda k, n, c, a: bw.confidence_sequence(k, n, c, Beta(a, 1)),
        [SUCCESSES, TRIALS, LEVEL, SHAPE],
    ),
}
NO_ANSWER = ["not exceed", "fewer than", "never end", "U-shaped", "is flat", "result possible"]
each_call = pytest.mark.parametrize("function, values", CALLS.values(), ids=CALLS)


def parts(result):
    return result if isinstance(result, bw.Interval) else [result]


def with_each_argument(values, replace):
    ordinary = [options[0] for options in values]
    return [[*ordinary[:i], replace(x), *ordinary[i + 1 :]] for i, x in enumerate(ordinary)]


@each_call
def test_extremes_give_plain_floats_and_arrays_agree_with_them(function, values):
    answers = {}
    for arguments in itertools.product(*values):
        try:
            answers[arguments] = parts(function(*arguments))
        except ValueError as error:
            assert any(reason in str(error) for reason in NO_ANSWER), arguments
    for arguments, answer in answers.items():
        assert all(type(x) is float and not np.isnan(x) for x in answer), arguments
        assert answer[0] <= answer[-1], arguments
    together = parts(function(*np.transpose(list(answers))))
    assert_allclose(np.transpose(together), list(answers.values()), rtol=1e-8, atol=1e-12)


@each_call
@pytest.mark.parametrize("shape", [(0,), (1,), (2, 3)])
def test_any_one_argument_may_be_an_array(function, values, shape):
    for arguments in with_each_argument(values, lambda x: np.full(shape, x)):
        assert all(part.shape == shape for part in parts(function(*arguments)))


@each_call
def test_any_two_arrays_must_match(function, values):
    for i, j in itertools.combinations(range(len(values)), 2):
        arguments = [options[0] for options in values]
        arguments[i], arguments[j] = [arguments[i]] * 2, [arguments[j]] * 3
        with pytest.raises(
            ValueError, match=r"shapes must match, got \w+ \([23],\), \w+ \([23],\)$"
        ):
            function(*arguments)


@each_call
@pytest.mark.parametrize("bad", [np.nan, [1, np.nan], None, "3", True, 1j, [[1], [1, 2]], 10**400])
def test_things_that_are_not_numbers_are_refused(function, values, bad):
    for arguments in with_each_argument(values, lambda _: bad):
        with pytest.raises(ValueError, match=r"^\w+ must .*, got "):
            function(*arguments)


@pytest.mark.parametrize(
    "call, message",
    [
        (
            lambda: bw.binomial_p_value([3, 13], 12),
            r"successes must not exceed trials \(12\), got 13",
        ),
        (lambda: bw.binomial_p_value(4.5, 12), "successes must be a whole number.*got 4.5"),
        (lambda: bw.binomial_p_value(-1, 12), "successes .*got -1"),
        (lambda: bw.binomial_p_value(1, HUGE + 1), "trials .*1,000,000,000,000, got 1000000000001"),
        (lambda: bw.binomial_p_value(1, np.inf), "trials .*got inf"),
        (lambda: bw.binomial_p_value([1, 2], [3, 4, 5]), r"successes \(2,\), trials \(3,\)"),
        (lambda: bw.binomial_p_value(np.ma.array([1, 2], mask=[0, 1]), 5), "successes must"),
        (lambda: bw.binomial_p_value(1, 2, alternative="more"), "alternative .*'less', got 'more'"),
        (lambda: bw.proportion_interval(0, 0), "trials .*from 1 .*got 0"),
        (lambda: bw.proportion_interval(9, 12, 95), "level .*got 95; for 95%, write 0.95$"),
        (lambda: bw.proportion_interval(9, 12, 1), "level .*got 1$"),
        (lambda: bw.proportion_interval(9, 12, method="exact"), "method .*got 'exact'"),
        (lambda: bw.difference_interval(1, 2, 5, 4), "successes_b must not exceed trials_b"),
        (lambda: bw.diagnostic_posterior(0.01, 90, 0.95), "sensitivity .*write 0.9$"),
        (lambda: bw.diagnostic_posterior(0.1, 0.9, 0.9, "no"), "positive .*got 'no'"),
        (lambda: bw.coverage(10**6 + 1, 0.5), "trials .*1,000,000, got 1000001"),
        (lambda: bw.coverage(5, 0.5, method=Beta([1, 2], 1)), "method must be a single"),
        (lambda: bw.binomial_log_bf(1, 2, prior=(1, 1)), r"prior must be a Beta, got \(1, 1\)"),
        (lambda: bw.prob_greater(Beta(1, 1), Normal(0, 1)), "y must be a Beta"),
        (lambda: bw.t_test_log_bf(2, 1), "n1 .*from 2 .*got 1"),
        (lambda: bw.t_test_log_bf(2, 1, 1), r"n1 \+ n2 .*got 2"),
        (lambda: bw.peeking_error([10, 30, 20]), "looks must each be larger.*got 20"),
        (lambda: bw.peeking_error([]), "looks must list"),
        (lambda: bw.peeking_error(10**9), "looks .*100,000, got 1000000000"),
        (lambda: bw.peeking_error(range(1, HUGE)), "looks .*100,000"),
        (lambda: bw.peeking_error([HUGE - 1, HUGE]), "looks must each add"),
        (lambda: bw.peeking_error(range(10**9, 10**9 + 5000)), "looks must be fewer"),
        (lambda: bw.sequential_bounds(3, 5), "alpha .*write 0.05"),
        (lambda: bw.crossing_probabilities(3, [2, 2]), "bounds .*3 looks"),
        (lambda: bw.crossing_probabilities(3, -2), "bounds .*got -2"),
        (lambda: bw.bayes_rule([0.5, 0.5], [1]), "same length, got 2 and 1"),
        (lambda: bw.bayes_rule([1, -1], [1, 1]), "prior must not be negative, got -1"),
        (lambda: bw.bayes_rule([], []), "prior must hold"),
        (lambda: bw.bayes_rule({"a": 1}, {"a": 1, "b": 1}), r"only one has \['b'\]"),
        (lambda: bw.bayes_rule({"a": 1}, [1]), "both mappings"),
        (lambda: Beta(0, 1), "a must be positive.*got 0"),
        (lambda: Beta([2, 0.5], 0.3).hdi(), r"Beta\(0.5, 0.3\) is U-shaped"),
        (lambda: Normal(0, -1), "sd .*got -1"),
    ],
)
def test_errors_name_the_argument_and_the_value(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("kind", [np.uint8, np.int32, np.float32, Fraction])
def test_narrow_number_types_do_not_overflow(kind):
    assert bw.proportion_interval(kind(100), kind(250)) == bw.proportion_interval(100, 250)


def test_imports_are_lazy():
    program = """
import sys, bothways
assert "numpy" not in sys.modules
for name in set(bothways.__all__) - set(bothways._SUBMODULES):
    assert callable(getattr(bothways, name))
assert not {"matplotlib", "scipy.stats", "scipy.optimize"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="no attribute 'beta_binomial'"):
        _ = bw.beta_binomial
