"""Exact p-values for a count of successes."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from bothways._numerics import check
from bothways._numerics.arrays import Array, Reals, first_true, plain
from bothways._numerics.kernel import log_binomial
from bothways._numerics.tails import at_least, at_most


def binomial_p_value(
    successes: ArrayLike, trials: ArrayLike, null: ArrayLike = 0.5, alternative: str = "two-sided"
) -> Reals:
    """The exact p-value when the number of trials was fixed in advance.

    `null` is the chance of success under the null hypothesis. `alternative` says which results
    count as extreme: "greater", "less" or "two-sided". The two-sided test adds up every result that
    is no more probable than the one observed, as `scipy.stats.binomtest` does.

    Examples
    --------
    >>> round(binomial_p_value(9, 12, alternative="greater"), 4)
    0.073
    >>> binomial_p_value([6, 9, 12], 12).round(4).tolist()
    [1.0, 0.146, 0.0005]
    """
    check.paired(successes=successes, trials=trials, null=null)
    k, n = check.counts(successes, trials, least=1)
    p = check.probability("null", null)
    check.choice("alternative", alternative, check.ALTERNATIVES)
    tails = {"two-sided": _both_tails, "greater": at_least, "less": at_most}
    return plain(tails[alternative](k, n, p))


def negative_binomial_p_value(
    successes: ArrayLike, trials: ArrayLike, null: ArrayLike = 0.5, *, alternative: str
) -> Reals:
    """The exact p-value when trials went on until a fixed number of failures.

    The last trial was the failure that ended the experiment. `null` is the chance of success under
    the null. Many successes are extreme if `alternative` is "greater", and few if it is "less".

    Examples
    --------
    >>> round(negative_binomial_p_value(9, 12, alternative="greater"), 4)
    0.0327
    """
    check.paired(successes=successes, trials=trials, null=null)
    k, n = check.counts(successes, trials, least=1)
    check.require(k < n, "successes", k, "be fewer than trials, since the last trial is a failure")
    p = check.probability("null", null)
    check.require(p < 1, "null", p, "be below 1, or the trials would never end")
    if check.choice("alternative", alternative, ("greater", "less")) == "greater":
        return plain(at_least(k, n - 1, p))  # the experiment was still going after n - 1 trials
    return plain(at_most(k, n, p))  # the experiment was over within n trials


def _both_tails(k: Array, n: Array, p: Array) -> Array:
    """The tail beyond k, plus the tail of equally improbable results across the mean."""
    log_odds, mean = special.logit(p), n * p
    threshold = log_binomial(k, n, log_odds) + 1e-7  # so that rounding cannot break a tie
    above = k > mean
    nearest, outwards = np.where(above, np.floor(mean), np.ceil(mean)), np.where(above, -1, 1)
    room = np.where(above, nearest, n - nearest) + 1
    # The greatest skew puts an equally rare result e - 1 times as far from the mean as k is.
    room = np.minimum(room, np.ceil(2 * abs(k - mean)) + 3)

    def as_rare(steps: Array) -> Array:
        return log_binomial(np.clip(nearest + outwards * steps, 0, n), n, log_odds) <= threshold

    other = nearest + outwards * first_true(as_rare, np.zeros_like(room), room)
    total = at_most(np.minimum(k, other), n, p) + at_least(np.maximum(k, other), n, p)
    return np.where(k == mean, 1.0, np.minimum(total, 1))
