"""Looking at the data more than once: what it costs, and how to pay for it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from bothways._numerics import check, random_walk
from bothways._numerics.arrays import Array, Interval, Reals, plain, solve
from bothways._numerics.kernel import log_drop
from bothways.inference.bayes_factors import FLAT, log_occam
from bothways.inference.beta import Beta

MAX_LOOKS = 100_000
MAX_SIZE_OVER_GAP = 1e10
MAX_WORK = 2.5e7  # the sum over looks of sqrt(size / gap), which sets the running time
MIN_ALPHA = 1e-100
MAX_SPENT = 0.999  # nearer to 1, the error rate no longer pins the bounds down


class Crossings(NamedTuple):
    """For each look, the probability of stopping there at the upper and at the lower boundary."""

    upper: Array
    lower: Array


def crossing_probabilities(looks: ArrayLike, bounds: ArrayLike, effect: float = 0) -> Crossings:
    """The exact probability that a z statistic first crosses a boundary at each look.

    The observations are independent and Normal, with known standard deviation sigma.

    Parameters
    ----------
    looks
        The sample size at each look, or a count m, which stands for the sizes 1, 2, ..., m.
    bounds
        The study stops once z is above the bound or below minus the bound. Give one for all looks,
        or one for each. Infinity means that the study cannot stop at that look.
    effect
        The true mean of one observation, in units of sigma.

    Examples
    --------
    The power of a study that looks after 20 and 40 observations:

    >>> upper, lower = crossing_probabilities([20, 40], 2.178, effect=0.5)
    >>> upper.round(4).tolist()
    [0.5232, 0.3296]
    """
    check.aligned(looks=looks, bounds=bounds)
    sizes, z = _sizes(looks), check.within("bounds", bounds, 0, np.inf)
    if z.shape not in ((), sizes.shape):
        raise ValueError(
            f"bounds must be one number, or one for each of {len(sizes)} looks, got shape {z.shape}"
        )
    drift = check.number("effect", effect, -1e100, 1e100) * np.sqrt(sizes)
    lower, upper = random_walk.first_exits(sizes, -z - drift, z - drift)
    return Crossings(upper, lower)


def peeking_error(looks: ArrayLike, alpha: ArrayLike = 0.05) -> Reals:
    """The exact probability that repeated two-sided z tests ever reject a true null.

    `looks` is a count of equally spaced looks, or the sample size at each. `alpha` is the
    significance level of each single test.

    References
    ----------
    Armitage, McPherson and Rowe (1969), "Repeated significance tests on accumulating data",
    *Journal of the Royal Statistical Society A* 132, 235–244.

    Examples
    --------
    >>> round(peeking_error(5), 4)
    0.1417
    >>> round(peeking_error(range(11, 201)), 4)
    0.3293
    """
    sizes, z = _sizes(looks), _z(_alpha(alpha))
    return plain(np.reshape([_error(sizes, np.full_like(sizes, one)) for one in z.flat], z.shape))


def sequential_bounds(looks: ArrayLike, alpha: float = 0.05, method: str = "pocock") -> Array:
    """The z to exceed at each look, so that a true null is rejected with probability `alpha`.

    `looks` is as in `peeking_error`. `alpha` is two-sided, for the whole study, and up to 0.999.
    With the `method` "pocock", the bound is the same at every look. With "obrien-fleming" it falls
    as one over the square root of the sample size, which saves most of `alpha` for the end.

    References
    ----------
    Pocock (1977), *Biometrika* 64, 191–199. O'Brien and Fleming (1979), *Biometrics* 35, 549–556.

    Examples
    --------
    >>> sequential_bounds(3).round(3).tolist()
    [2.289, 2.289, 2.289]
    >>> sequential_bounds(3, method="obrien-fleming").round(3).tolist()
    [3.471, 2.454, 2.004]
    """
    sizes, alpha = _sizes(looks), check.single("alpha", _alpha(alpha))
    check.require(alpha <= MAX_SPENT, "alpha", alpha, f"be at most {MAX_SPENT}")
    shapes = {"pocock": np.ones_like(sizes), "obrien-fleming": np.sqrt(sizes[-1] / sizes)}
    shape = shapes[check.choice("method", method, shapes)]
    # The last bound lies between that of a single test and Bonferroni's.
    single, bonferroni = _z(alpha), _z(alpha / len(sizes))
    guess = single + (bonferroni - single) / 3

    def surplus(last: Array, error: Callable[[Array, Array], float] = _error) -> Array:
        return _z(error(sizes, last * shape)) - single

    if len(sizes) <= 1000:
        return np.asarray(shape * solve(surplus, guess, 1, single, bonferroni, tolerance=1e-9))
    # Each exact trial is now slow, so first find the answer and the slope roughly. With the slope
    # known, the solver can stop sooner: its last step supplies the remaining digits.
    rough = partial(surplus, error=_rough_error)
    guess = solve(rough, guess, 1, single, bonferroni, tolerance=1e-5)
    step = 1e-4 / (rough(guess + 5e-5) - rough(guess - 5e-5))
    return np.asarray(shape * solve(surplus, guess, step, single / 2, bonferroni, tolerance=1e-7))


def confidence_sequence(
    successes: ArrayLike, trials: ArrayLike, level: ArrayLike = 0.95, prior: Beta = FLAT
) -> Interval:
    """An interval for a proportion that stays valid however often you look.

    It holds each p against which the Bayes factor, an e-value, is below ``1 / (1 - level)``. With
    probability at least `level`, the intervals at all sample sizes contain the truth together. The
    prior must be chosen in advance; a poor one costs width, not validity.

    References
    ----------
    Robbins (1970), "Statistical methods related to the law of the iterated logarithm",
    *Annals of Mathematical Statistics* 41, 1397–1409.

    Examples
    --------
    >>> [round(end, 4) for end in confidence_sequence(18, 50)]
    [0.1762, 0.5775]
    """
    check.instance("prior", prior, Beta)
    check.paired(successes=successes, trials=trials, level=level, prior=prior.a)
    (k, n), level = check.counts(successes, trials, least=1), check.level(level)
    allowed = np.maximum(log_occam(k, n, prior), 0) - np.log1p(-level)

    def lowest_log_odds(a: Array, b: Array) -> Array:
        # Where the log likelihood has dropped by the allowed amount, to the left of its peak.
        a, half_b = np.maximum(a, 1), np.maximum(b, 0.5)
        spread, z = np.sqrt(1 / a + 1 / half_b), np.sqrt(2 * allowed)
        peak = np.where(b > 0, np.log(a / half_b), 750)
        guess = np.log(a / half_b) - z * spread
        return solve(lambda t: z - np.sqrt(2 * abs(log_drop(a, b, t))), guess, spread, -750, peak)

    low, high = special.expit(lowest_log_odds(k, n - k)), special.expit(-lowest_log_odds(n - k, k))
    return Interval(plain(np.where(k == 0, 0, low)), plain(np.where(k == n, 1, high)))


def _error(sizes: Array, bounds: Array) -> float:
    return min(float(np.sum(random_walk.first_exits(sizes, -bounds, bounds))), 1.0)


def _rough_error(sizes: Array, bounds: Array) -> float:
    """`_error` from a few hundred of the looks, which crowd towards the first and the last."""
    stage = np.floor(25 * np.log(sizes / (sizes[-1] + 1 - sizes)))
    kept = np.flatnonzero(np.diff(stage, append=np.inf))
    gaps, merged = np.diff(sizes[kept], prepend=0), np.diff(kept, prepend=-1)
    # Looking after each gap is like watching all the time, with a bound 0.5826 sqrt(gap / size)
    # further out (Chernoff, 1965). So fewer looks need nearer bounds.
    nearer = 0.5826 * np.sqrt(gaps / sizes[kept]) * (1 - merged**-0.5)
    return _error(sizes[kept], np.maximum(bounds[kept] - nearer, bounds[kept] / 2))


def _z(alpha: Reals) -> Array:
    return np.asarray(-special.ndtri(alpha / 2))


def _alpha(value: ArrayLike) -> Array:
    alpha = check.probability("alpha", value, strict=True)
    check.require(alpha >= MIN_ALPHA, "alpha", alpha, f"be at least {MIN_ALPHA}")
    return alpha


def _sizes(looks: ArrayLike) -> Array:
    """The sample size at each look."""
    rule = f"looks must list from 1 to {MAX_LOOKS:,} sample sizes"
    if isinstance(looks, range) and looks[MAX_LOOKS:]:  # refused before it fills the memory
        raise ValueError(f"{rule}, got {looks}")
    sizes = check.numbers("looks", looks)
    if sizes.ndim == 0:
        return np.arange(1, float(check.count("looks", sizes, least=1, most=MAX_LOOKS)) + 1)
    if sizes.ndim > 1 or not 1 <= len(sizes) <= MAX_LOOKS:
        raise ValueError(f"{rule}, got shape {sizes.shape}")
    gaps = np.diff(check.count("looks", sizes, least=1), prepend=0)
    check.require(gaps > 0, "looks", sizes, "each be larger than the one before")
    rule = f"each add at least {1 / MAX_SIZE_OVER_GAP:g} of the sample size"
    check.require(sizes <= MAX_SIZE_OVER_GAP * gaps, "looks", sizes, rule)
    work = np.sqrt(sizes / gaps).sum().round()
    rule = f"be fewer or further apart: sqrt(size / gap) may sum to at most {MAX_WORK:,.0f}"
    check.require(work <= MAX_WORK, "looks", work, rule)
    return sizes
