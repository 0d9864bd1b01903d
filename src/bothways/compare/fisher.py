"""Fisher's exact test. scipy's overflows, and gives a wrong answer, past a few billion trials."""

import math

import numpy as np

from bothways._numerics.arrays import Array, first_whole
from bothways._numerics.check import MIRRORED
from bothways._numerics.kernel import log_binomial

TIE = 1e-10  # a p-value this near to alpha, in proportion, differs from it only by rounding


def fisher_p_value(ka: int, na: int, kb: int, nb: int, alternative: str) -> float:
    """The p-value for equal proportions, given the total number of successes.

    "greater" means that proportion b is the greater. The two-sided test adds up every table
    that is no more probable than the one observed, as `scipy.stats.fisher_exact` does.
    """
    total, n = ka + kb, na + nb
    if total in (0, n):
        return 1.0
    # Swap the groups if need be, so that b has at least its share of the successes.
    if kb * na < ka * nb:
        return fisher_p_value(kb, nb, ka, na, MIRRORED[alternative])
    if alternative == "less":
        return 1 - _upper_tail(kb + 1, na, nb, total)
    tail = _upper_tail(kb, na, nb, total)
    if alternative == "greater":
        return tail
    if kb * na == ka * nb:
        return 1.0

    # The opposite tail begins where a has so many that the table is as rare as this one.
    threshold = _log_probability(kb, na, nb, total) + 1e-7  # rounding breaks no tie
    start, most = -(-total * na // n), min(na, total)
    other = first_whole(start, most + 1, lambda k: _log_probability(k, nb, na, total) <= threshold)
    return min(tail + _upper_tail(other, nb, na, total), 1.0)


def fisher_boundary(n: int, totals: range, alpha: float) -> Array:
    """For each total, the most successes that b can have without a one-sided p <= `alpha`.

    Both groups have `n` trials, and `alpha` is at most a half.
    """
    alpha *= 1 + TIE
    first = totals[0]
    k = first_whole(first // 2, min(first, n), lambda k: _upper_tail(k + 1, n, n, first) <= alpha)
    tail = _upper_tail(k + 1, n, n, first)
    at_k = math.exp(_log_probability(k, n, n, first)) if 0 < first < 2 * n else 1.0
    # One more success goes to a or to b, which gives each total's tail from the one before.
    boundary = [k]
    for total in totals[:-1]:
        each = at_k / (2 * n - total)
        tail += each * (n - k)
        if tail > alpha:
            at_k = each * (n - k) * (total + 1) / (k + 1)
            k += 1
            tail = tail - at_k if k <= total and k < n else 0.0
        else:
            at_k = each * (n - total + k) * (total + 1) / (total - k + 1)
        boundary.append(k)
    return np.array(boundary)


def _log_probability(kb: int, na: int, nb: int, total: int) -> float:
    """The log hypergeometric probability that b has `kb` of the successes."""
    # It is a ratio of binomial probabilities at any proportion; the pooled one keeps them large.
    k, n = np.array([[total - kb, kb, total], [na, nb, na + nb]], dtype=float)
    a, b, both = log_binomial(k, n, math.log(total / (na + nb - total)))
    return float(a + b - both)


def _upper_tail(kb: int, na: int, nb: int, total: int) -> float:
    """The probability that b has `kb` or more of the successes, for `kb` not below its mean."""
    most = min(nb, total)
    if kb > most:
        return 0.0
    # Each term is a simple multiple of the one before. Add them until they stop mattering.
    term = tail = 1.0
    for start in range(kb, most, 4096):
        k = np.arange(start, min(start + 4096, most), dtype=float)
        terms = term * np.cumprod((nb - k) * (total - k) / ((k + 1) * (na - total + k + 1)))
        term, tail = terms[-1], tail + terms.sum()
        if term < 1e-18 * tail:
            break
    return math.exp(_log_probability(kb, na, nb, total) + math.log(tail))
