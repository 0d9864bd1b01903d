"""Confidence intervals for proportions, and how often they really cover the truth."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from bothways._numerics import check, tails
from bothways._numerics.arrays import Array, Interval, Reals, plain
from bothways.inference.beta import Beta
from bothways.inference.normal import critical_z

MAX_COVERAGE_TRIALS = 10**6

Method: TypeAlias = Callable[[Array, Array, Array], tuple[Reals, Reals]]


def _wald(k: Array, n: Array, level: Array) -> tuple[Array, Array]:
    margin = critical_z(level) * np.sqrt(k * (n - k) / n) / n
    return np.maximum(k / n - margin, 0), np.minimum(k / n + margin, 1)


def _wilson(k: Array, n: Array, level: Array) -> tuple[Array, Array]:
    z = critical_z(level)
    centre, margin = k + z**2 / 2, z * np.sqrt(k * (n - k) / n + z**2 / 4)
    low, high = (centre - margin) / (n + z**2), (centre + margin) / (n + z**2)
    return np.where(k == 0, 0.0, low), np.where(k == n, 1.0, high)


def _clopper_pearson(k: Array, n: Array, level: Array) -> tuple[Array, Array]:
    low = tails.quantile(np.maximum(k, 1), n - k + 1, (1 - level) / 2, -1)
    high = tails.quantile(k + 1, np.maximum(n - k, 1), (1 - level) / 2, 1)
    return np.where(k == 0, 0.0, low), np.where(k == n, 1.0, high)


def _credible(prior: Beta, k: Array, n: Array, level: Array) -> Interval:
    return prior.update(k, n).interval(level)


METHODS: dict[str, Method] = {
    "wilson": _wilson,
    "wald": _wald,
    "clopper-pearson": _clopper_pearson,
    "jeffreys": partial(_credible, Beta(0.5, 0.5)),
}


def proportion_interval(
    successes: ArrayLike, trials: ArrayLike, level: ArrayLike = 0.95, method: str = "wilson"
) -> Interval:
    """A confidence interval for a proportion.

    `level` is the coverage aimed at, and `coverage` gives that achieved. The `method` "wilson"
    inverts the score test. "wald" is the estimate plus or minus z standard errors, clipped to the
    range 0 to 1. "clopper-pearson" inverts two exact one-sided tests, and never covers less than
    `level`. "jeffreys" is the equal-tailed credible interval from a Beta(0.5, 0.5) prior.

    References
    ----------
    Brown, Cai and DasGupta (2001), "Interval estimation for a binomial proportion",
    *Statistical Science* 16, 101–133.

    Examples
    --------
    >>> low, high = proportion_interval(9, 12, method="clopper-pearson")
    >>> round(low, 4), round(high, 4)
    (0.4281, 0.9451)
    """
    check.paired(successes=successes, trials=trials, level=level)
    k, n = check.counts(successes, trials, least=1)
    level = check.level(level)
    low, high = METHODS[check.choice("method", method, METHODS)](k, n, level)
    return Interval(plain(low), plain(high))


def difference_interval(
    successes_a: ArrayLike,
    trials_a: ArrayLike,
    successes_b: ArrayLike,
    trials_b: ArrayLike,
    level: ArrayLike = 0.95,
) -> Interval:
    """A confidence interval for proportion b minus proportion a, from independent samples.

    This is Newcombe's hybrid score interval, without continuity correction. It combines the
    margins of the two Wilson intervals.

    References
    ----------
    Newcombe (1998), "Interval estimation for the difference between independent proportions:
    comparison of eleven methods", *Statistics in Medicine* 17, 873–890.

    Examples
    --------
    >>> [round(end, 4) for end in difference_interval(48, 80, 56, 70)]
    [0.0524, 0.3339]
    """
    group_b = {"successes_b": successes_b, "trials_b": trials_b}
    check.paired(successes_a=successes_a, trials_a=trials_a, **group_b, level=level)
    ka, na = check.counts(successes_a, trials_a, least=1, suffix="_a")
    kb, nb = check.counts(successes_b, trials_b, least=1, suffix="_b")
    level = check.level(level)
    a, (a_low, a_high) = ka / na, _wilson(ka, na, level)
    b, (b_low, b_high) = kb / nb, _wilson(kb, nb, level)
    low = b - a - np.hypot(b - b_low, a_high - a)
    high = b - a + np.hypot(b_high - b, a - a_low)
    return Interval(plain(low), plain(high))


def coverage(
    trials: ArrayLike, p: ArrayLike, level: ArrayLike = 0.95, method: str | Beta = "wilson"
) -> Reals:
    """The exact probability that an interval will contain the true proportion, `p`.

    The interval claims `level`, and comes from up to a million `trials`. `method` is one of
    `proportion_interval`'s, or a `Beta` prior for its equal-tailed credible interval.

    Examples
    --------
    >>> round(coverage(12, 0.75, method="wald"), 4)
    0.8274
    >>> round(coverage(12, 0.75, method=Beta(1, 1)), 4)
    0.9139
    """
    check.paired(trials=trials, p=p, level=level)
    n = check.count("trials", trials, least=1, most=MAX_COVERAGE_TRIALS)
    p, level = check.probability("p", p), check.level(level)
    if isinstance(method, Beta):
        check.single("each shape of method", np.asarray(method.a))
        ends: Method = partial(_credible, method)
    else:
        ends = METHODS[check.choice("method", method, METHODS)]

    result = np.empty(np.broadcast(n, p, level).shape)
    for size in np.unique(n):
        for claim in np.unique(level):
            at = np.broadcast_to((n == size) & (level == claim), result.shape)
            if at.any():
                result[at] = _coverage(size, np.broadcast_to(p, at.shape)[at], claim, ends)
    return plain(result)


def _coverage(n: Array, p: Array, level: Array, ends: Method) -> Array:
    # Both ends rise with k, so the counts whose interval holds p run from `first` up to `stop`.
    # Start from a spread of counts, and halve each gap in which a run starts or stops.
    k = np.linspace(0, n, min(int(n), 3 * len(p) + 500) + 1).round()
    low, high = ends(k, n, level)
    while True:
        places = np.array([np.searchsorted(high, p, "left"), np.searchsorted(low, p, "right")])
        gaps = np.diff(k, prepend=-1, append=n + 1)
        at = np.unique(places[gaps[places] > 1])
        if not at.size:
            break
        middle = k[at] - gaps[at] // 2
        rows = np.array([middle, *ends(middle, n, level)])
        k, low, high = np.insert(np.array([k, low, high]), at, rows, axis=1)
    first, stop = np.append(k, n + 1)[places]
    # A run below the mean is mirrored, so that a small answer is not a difference of two near 1.
    first, stop, p = np.where(stop <= n * p, (n + 1 - stop, n + 1 - first, 1 - p), (first, stop, p))
    return np.asarray(np.maximum(tails.at_least(first, n, p) - tails.at_least(stop, n, p), 0))
