"""The analyses on the kinds of input that break other libraries, against separate quadrature."""

import math
from itertools import pairwise

import mpmath as mp
import numpy as np
import pytest
from pytest import approx
from scipy import integrate, special, stats

from bothways import Beta, Normal, compare
from bothways.compare import Summary


def on_grid(x, logs):
    """The log of the area under exp(logs), its distribution function and its mean."""
    heights = np.exp(logs - logs.max())
    below = integrate.cumulative_simpson(heights, x=x, initial=0)
    mean = integrate.simpson(heights * x, x=x) / below[-1]
    return logs.max() + math.log(below[-1]), lambda at: np.interp(at, x, below / below[-1]), mean


@pytest.mark.parametrize(
    ("r", "n"),
    [(0.9999, 5000), (-0.999999, 30), (0.999999, 29), (0.01, 10**6), (0.99, 3), (0, 300)],
)
def test_correlation_against_mpmath(r, n):
    def joint(z):
        rho = mp.tanh(z)
        x = (1 + rho * r) / 2
        series = mp.hyp2f1(0.5, 0.5, n - 0.5, x) if n < 30 else mp.fsum(c * x**k for k, c in terms)
        return mp.sech(z) ** (n + 1) * (1 - rho * r) ** (1.5 - n) * series / 2

    result = compare.correlation(r=r, n=n)
    with mp.workdps(25):
        terms = [(k, mp.rf(0.5, k) ** 2 / mp.rf(n - 0.5, k) / mp.fac(k)) for k in range(20)]
        nodes, weights = np.polynomial.legendre.leggauss(20)
        ends = np.arctanh(result.credible_interval)
        edges = np.sort([*math.atanh(r) + np.array([-20, -8, -4, 0, 4, 8, 20]) / n**0.5, *ends])
        parts = [
            (b - a) / 2 * mp.fdot(weights, [joint(a + (b - a) * (u + 1) / 2) for u in nodes])
            for a, b in pairwise(edges)
        ]
        assert result.log_bayes_factor == approx(float(mp.log(sum(parts) / joint(0) / 2)), abs=1e-6)
        below = [float(sum(parts[: np.searchsorted(edges, end)]) / sum(parts)) for end in ends]
    assert below == approx([0.025, 0.975], abs=1e-6)


def test_a_correlation_near_one_keeps_its_digits():
    x = np.arange(4000.0)
    y = x + 1e-6 * np.tile([1, -1, -1, 1], 1000)
    result = compare.correlation(x, y)
    assert result.statistic.startswith(f"t = {x.std() / 1e-6 * 3998**0.5:.4g}")
    assert math.isfinite(result.log_bayes_factor)


@pytest.mark.parametrize("offset", [1.7e9, 1e15, np.int64(1_700_000_000_123_456_789), -(2**63)])
def test_timestamps_as_a_predictor(offset):
    x = np.arange(40)
    y = 0.5 * x + np.random.default_rng(0).normal(0, 0.01, 40)
    expected = stats.linregress(x, y)
    result = compare.slope(x + offset, y, null=0.5)
    assert result.estimate == approx(expected.slope, rel=1e-12)
    assert result.p_value == approx(2 * stats.t.sf(abs(expected.slope - 0.5) / expected.stderr, 38))
    assert compare.correlation(x + offset, y).estimate == approx(expected.rvalue, rel=1e-12)


@pytest.mark.parametrize(
    ("counts", "scale"),
    [
        ((14, 52, 4, 55), 1),
        ((0, 10, 10, 10), 3),
        ((0, 10**6, 5, 10**6), 1),
        ((0, 3, 0, 400), 0.5),
        ((1, 1, 0, 1), 2),
        ((3, 1000, 400, 1000), 0.3),
    ],
)
def test_the_log_odds_prior_on_a_grid(counts, scale):
    (ka, na, kb, nb), step = counts, 0.04 * min(scale, 1)
    mean, gap = np.arange(-30, 20, 0.08)[:, None], np.arange(-500, 500) * step
    a, b = special.expit(mean - gap / 2), special.expit(mean + gap / 2)
    logs = stats.logistic.logpdf(mean) + stats.norm.logpdf(gap, 0, scale)
    for k, n, log_odds in (ka, na, mean - gap / 2), (kb, nb, mean + gap / 2):
        logs += k * log_odds - n * np.logaddexp(0, log_odds)
    null = special.betaln(ka + kb + 1, na + nb - ka - kb + 1)
    weights = special.softmax(logs)
    for measure, values in ("difference", b - a), ("ratio", b / a):
        if measure == "ratio" and not ka + kb:
            continue
        result = compare.two_proportions(*counts, measure=measure, scale=scale)
        expected = special.logsumexp(logs) + math.log(0.08 * step) - null
        assert result.log_bayes_factor == approx(expected, abs=1e-6)
        row = result.sensitivity[1]
        assert row.log_bayes_factor == result.log_bayes_factor
        running = weights.cumsum(axis=1) - weights / 2
        rows = list(zip(values, running, strict=True))
        below = [sum(np.interp(end, *each) for each in rows) for end in row.credible_interval]
        assert below == approx([0.025, 0.975], abs=1e-3)  # the grid's steps limit this
        if measure == "difference" or scale <= 1:
            assert row.posterior_mean == approx((weights * values).sum(), rel=1e-5)
        assert row.prob_below == approx(on_grid(gap, special.logsumexp(logs, 0))[1](0), abs=1e-5)


@pytest.mark.parametrize(
    "counts", [(0, 20, 5, 20), (5, 20, 0, 20), (20, 20, 20, 20), (0, 10**9, 1, 3), (7, 7, 2, 900)]
)
@pytest.mark.parametrize("shape", [1, 0.5])
def test_a_ratio_of_proportions_with_empty_cells(counts, shape):
    ka, na, kb, nb = counts
    a, b = (ka + shape, na - ka + shape), (kb + shape, nb - kb + shape)

    def below(ratio):
        def area(u):
            return special.betainc(*b, min(special.betaincinv(*a, u) * ratio, 1))

        kink = special.betainc(*a, min(1 / ratio, 1))
        return integrate.quad(area, 0, 1, points=[kink, 1e-3, 0.025], limit=200, epsabs=1e-9)[0]

    result = compare.two_proportions(*counts, measure="ratio", prior=Beta(shape, shape))
    points = [*result.credible_interval, result.posterior_median]
    assert [below(x) for x in points] == approx([0.025, 0.975, 0.5], abs=1e-6)
    assert result.prob_between(0, 2) == approx(below(2), abs=1e-6)
    low, high = result.confidence_interval
    assert (low == 0, high == math.inf) == (kb == 0, ka == 0)
    assert (result.posterior_mean == math.inf) == (ka == 0)


def score_z(counts, b_from_a, slope):
    """The score statistic, with the most likely chances found by brute force."""
    ka, na, kb, nb = counts
    a = np.linspace(0, 1, 400_001)
    a = a[(b_from_a(a) >= 0) & (b_from_a(a) <= 1)]
    logs = sum(
        special.xlogy(k, p) + special.xlogy(n - k, 1 - p)
        for k, n, p in [(ka, na, a), (kb, nb, b_from_a(a))]
    )
    a = a[logs.argmax()]
    b = b_from_a(a)
    return (kb / nb - b_from_a(ka / na)) / (b * (1 - b) / nb + slope**2 * a * (1 - a) / na) ** 0.5


@pytest.mark.parametrize("counts", [(40, 100, 90, 200), (3, 30, 0, 25), (12, 12, 9, 9)])
def test_score_tests_by_brute_force(counts):
    ratio = compare.two_proportions(*counts, measure="ratio", margin=0.25)
    high = ratio.confidence_interval.high
    assert score_z(counts, lambda a: a * high, high) == approx(-1.959964, abs=1e-3)
    low, high = (score_z(counts, lambda a, r=r: a * r, r) for r in (0.75, 1.25))
    assert ratio.equivalence_p_value == approx(special.ndtr(max(-low, high)), rel=1e-3)
    low, high = (score_z(counts, lambda a, d=d: a + d, 1) for d in (-0.15, 0.15))
    difference = compare.two_proportions(*counts, margin=0.15)
    assert difference.equivalence_p_value == approx(special.ndtr(max(-low, high)), rel=1e-3)


@pytest.mark.parametrize(
    "data", [(0, 1, 7, 2), (1, 1e-3, 0, 1e3), (5000, 1, 9000, 1.5), (2, 1e9, 3, 1), (900, 1, 0, 1)]
)
def test_rates_on_a_grid(data):
    ka, ta, kb, tb = data
    x = np.linspace(-40, 40, 200_001)

    def log_likelihood(x):
        return kb * x - (ka + kb) * np.log(ta + tb * np.exp(x))

    log_area, below, _ = on_grid(x, log_likelihood(x) + stats.norm.logpdf(x))
    result = compare.two_rates(*data)
    assert result.log_bayes_factor == approx(log_area - log_likelihood(0), abs=1e-7)
    ends = np.log(result.sensitivity[1].credible_interval)
    assert below(ends) == approx([0.025, 0.975], abs=1e-5)
    odds = stats.betaprime(kb + 0.5, ka + 0.5, scale=ta / tb)
    assert odds.cdf(result.credible_interval) == approx([0.025, 0.975])
    assert (result.posterior_mean, result.prob_below) == approx((odds.mean(), odds.cdf(1)))
    for side in "two-sided", "greater", "less":
        expected = stats.binomtest(kb, ka + kb, tb / (ta + tb), side).pvalue
        assert compare.two_rates(*data, alternative=side).p_value == approx(expected, rel=1e-5)


@pytest.mark.parametrize(
    ("sample", "prior"),
    [
        ((8, 1, 10), (0, 1)),  # two peaks
        ((1000, 1, 50), (0, 1)),
        ((100, 10, 10**4), (0, 0.1)),
        ((100, 10, 10**6), (0, 0.1)),
        ((0.3, 1, 2), (5, 20)),
        ((1, 1, 30), (0.5, 1e-4)),
    ],
)
def test_one_mean_with_a_prior_far_from_the_data(sample, prior):
    (mean, sd, n), result = sample, compare.one_mean(Summary(*sample), prior=Normal(*prior))
    low, high = result.credible_interval
    x = np.linspace(low - 12 * (high - low), high + 12 * (high - low), 100_001)
    likelihood = stats.t(n - 1, mean, sd / n**0.5)
    log_area, below, centre = on_grid(x, likelihood.logpdf(x) + stats.norm.logpdf(x, *prior))
    assert result.log_bayes_factor == approx(log_area - likelihood.logpdf(0), abs=1e-6)
    assert below([low, high, 0]) == approx([0.025, 0.975, result.prob_below], abs=1e-6)
    assert result.posterior_mean == approx(centre)


@pytest.mark.parametrize(
    ("a", "b", "prior"),
    [
        ((0, 1, 5), (2, 3, 8), (0, 2)),
        ((0, 1, 3), (12, 1, 6), (0, 1)),
        ((0, 1, 2000), (30, 2, 2000), (0, 0.1)),
        ((0, 0.01, 4), (40, 2, 50), (-3, 1)),
    ],
)
def test_two_means_with_a_prior_by_convolution(a, b, prior):
    result = compare.two_means(Summary(*a), Summary(*b), prior=Normal(*prior))
    first, second = (stats.t(n - 1, mean, sd / n**0.5) for mean, sd, n in (a, b))
    u = np.linspace(-13, 13, 6001)
    mean_a, step = a[0] + first.args[2] * np.sinh(u), u[1] - u[0]
    weights = first.logpdf(mean_a) + np.log(first.args[2] * np.cosh(u) * step)

    def log_likelihood(gap):
        return special.logsumexp(weights + second.logpdf(mean_a + np.c_[gap]), axis=1)

    low, high = result.credible_interval
    x = np.linspace(low - 2 * (high - low), high + 2 * (high - low), 301)
    log_area, below, centre = on_grid(x, log_likelihood(x) + stats.norm.logpdf(x, *prior))
    assert result.log_bayes_factor == approx(log_area - log_likelihood([0])[0], abs=1e-4)
    assert below([low, high]) == approx([0.025, 0.975], abs=3e-4)
    assert result.posterior_mean == approx(centre, rel=1e-4)


def test_a_narrow_posterior_for_a_ratio_holds_its_own_mean():
    n = 10**12
    for row in compare.two_proportions(n, n, n - 3, n, measure="ratio").sensitivity:
        assert row.credible_interval.low < row.posterior_mean < row.credible_interval.high


@pytest.mark.parametrize("ka, na, kb, nb", [(0, 3, 10, 10), (0, 1, 5, 6), (1, 1, 4, 4)])
def test_the_mean_of_a_wide_ratio_counts_its_far_tail(ka, na, kb, nb):
    gap, b = np.arange(-300, 1000, 0.5)[:, None], np.arange(-15, 600, 0.5)
    a, mean, log = b - gap, b - gap / 2, special.log_expit
    logs = ka * log(a) + (na - ka) * log(-a) + kb * log(b) + (nb - kb) * log(-b)
    logs += log(mean) + log(-mean) - (gap / 30) ** 2 / 2
    expected = math.exp(special.logsumexp(logs + log(b) - log(a)) - special.logsumexp(logs))
    row = compare.two_proportions(ka, na, kb, nb, measure="ratio", scale=30).sensitivity[1]
    assert row.posterior_mean == approx(expected, rel=1e-5)


def test_the_order_of_two_chances_does_not_depend_on_the_measure():
    difference, ratio = (
        compare.two_proportions(9, 31, 257_192, 281_878, measure=measure).sensitivity[1]
        for measure in ("difference", "ratio")
    )
    assert 0 < ratio.prob_below == approx(difference.prob_below, rel=1e-6, abs=0)


def test_a_tiny_posterior_probability_keeps_its_digits():
    result = compare.one_mean(Summary(1, 1, 400), prior=Normal(0, 1e6))
    assert result.prob_below == approx(stats.t.sf(20, 399), rel=1e-6, abs=0)
    far = stats.t.sf(20, 399) - stats.t.sf(21, 399)
    assert result.prob_between(2, 2.05) == approx(far, rel=1e-6, abs=0)


@pytest.mark.parametrize(("mean", "n"), [(0.8, 12), (-3, 2), (0, 50), (0.01, 10**5)])
def test_the_interval_for_a_standardised_difference(mean, n):
    size = compare.one_mean(Summary(mean, 1, n)).effect_size
    assert size.estimate == approx(mean)
    shifts = np.multiply(size.confidence_interval, n**0.5)
    assert stats.nct.cdf(mean * n**0.5, n - 1, shifts) == approx([0.975, 0.025], abs=1e-6)
