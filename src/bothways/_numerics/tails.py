"""Tail areas of the Beta, binomial and noncentral t distributions, and the Beta's quantiles.

scipy does the work for ordinary input. This module takes over where scipy loses digits.
"""

import numpy as np
from scipy import special

from bothways._numerics.arrays import Array, Reals, everywhere, in_blocks, pick, solve
from bothways._numerics.kernel import log_density, stirling
from bothways._numerics.quadrature import edges_around, log_integrals

NODES, WEIGHTS = np.polynomial.legendre.leggauss(32)


def _lower_tail(a: Reals, b: Reals, p: Array, q: Array) -> Array:
    """The area below p under Beta(a, b). q is 1 - p, which may be too small for p to show."""
    area: Array = special.betainc(a, b, p)
    near_one = (q < 1e-5) | ((q < 0.01) & (a > 1e5))  # the rounding of p would show
    huge = (a > 1e6) & (b > 1e6)  # here, and for the tiniest areas, scipy loses digits
    if everywhere(~(near_one | huge | (area < 1e-200))):
        return area
    a, b, p, q, near_one = np.broadcast_arrays(a, b, p, q, near_one)
    area = np.array(area)
    area[near_one] = special.betaincc(b[near_one], a[near_one], q[near_one])
    if (at := (huge | (area < 1e-200)) & (p > 0) & (q > 0)).any():
        area[at] = in_blocks(_integrate_tail, a[at], b[at], np.log(p[at]) - np.log(q[at]))
    return area


def beyond(a: Reals, b: Reals, p: Array, side: int) -> Array:
    """The area under Beta(a, b) below p (side -1) or above it (side 1)."""
    return _lower_tail(b, a, 1 - p, p) if side > 0 else _lower_tail(a, b, p, 1 - p)


def at_least(k: Array, n: Reals, p: Array) -> Array:
    """The probability of k or more successes in n trials."""
    tail = beyond(np.maximum(k, 1), np.maximum(n - k + 1, 1), p, -1)
    return np.where(k <= 0, 1.0, np.where(k > n, 0.0, tail))


def at_most(k: Array, n: Reals, p: Array) -> Array:
    """The probability of k or fewer successes in n trials."""
    tail = beyond(np.maximum(k + 1, 1), np.maximum(n - k, 1), p, 1)
    return np.where(k >= n, 1.0, np.where(k < 0, 0.0, tail))


def below_log_odds(a: Reals, b: Reals, log_odds: Array) -> Array:
    """The probability that the log odds of a Beta(a, b) variable lie below a value."""
    near = np.minimum(np.maximum(log_odds, -700), 700)
    area = _lower_tail(a, b, special.expit(near), special.expit(-near))
    if everywhere(near == log_odds):
        return area
    # Further out p underflows, but each tail is by then exactly exponential.
    left, right = np.maximum(near - log_odds, 0), np.maximum(log_odds - near, 0)
    return np.asarray(area * np.exp(-a * left) - (1 - area) * np.expm1(-b * right))


def t_above(t: Reals, df: Reals, shift: Reals) -> Array:
    """The probability that (Z + shift) / s exceeds `t`, where df * s^2 is chi-squared."""
    # scipy's gives NaN in the far tail, which power needs.
    given = np.array(np.broadcast_arrays(t, df, shift), dtype=float)
    t, df, shift = given.reshape(3, -1)

    def log_curve(log_s: Array, row: Array) -> Array:
        growth = np.expm1(log_s)
        density = df[row] * (log_s - growth - growth**2 / 2)
        return np.asarray(density + special.log_ndtr(shift[row] - t[row] - t[row] * growth))

    width = df[:, None] ** -0.5
    reach = 60 * width**2 + 8 * width
    low, high = -reach, np.log1p(2 * reach) / 2
    edges, size = edges_around(0, width, low, high), np.maximum(abs(shift), 1)[:, None]
    if (size * width > 1).any():  # a large shift makes a cliff, where t * s passes it
        cliff = np.log(size) - np.log(abs(t) + 1e-300)[:, None] + [-8, -3, -1, 0, 1, 3, 8] / size
        edges = np.hstack([edges, np.clip(cliff, low, high)])
    log_area = log_integrals(log_curve, edges) + np.log(df) - stirling(df / 2)
    return np.asarray(np.minimum(np.exp(log_area), 1).reshape(given.shape[1:]))


def quantile(a: Reals, b: Reals, tail: Array, side: int) -> Array:
    """The value `beyond` which lies a `tail` of Beta(a, b).

    scipy's inverse is now and then far out, and to call it and check it takes longer than this.
    """
    a, b = (a, b)[::-side]
    with np.errstate(all="ignore"):
        return np.asarray(special.expit(-side * _refine(a, b, tail, _first_guess(a, b, tail))))


def _first_guess(a: Reals, b: Reals, tail: Array) -> Reals:
    """Roughly the log odds that cut off a tail: formula 26.5.22 of Abramowitz and Stegun."""
    a, b, z = pick(a < 1, 1.0, a), pick(b < 1, 1.0, b), special.ndtri(tail)
    r, s = 1 / (2 * a - 1), 1 / (2 * b - 1)
    h, bend = 2 / (r + s), (z * z - 3) / 6
    skew = (s - r) * (bend + 5 / 6 - 2 / (3 * h))
    guess: Reals = np.log(a / b) + 2 * (z * np.sqrt(h + bend) / h + skew)
    return guess


def _refine(a: Reals, b: Reals, tail: Reals, log_odds: Reals, tries: int = 6) -> Reals:
    """Halley's steps on the log of the area, which is concave. Bracket the few that resist."""
    huge = np.greater(a + b, 1e7)  # the slope below would lose too many digits
    if not tries or everywhere(huge):
        z, spread = special.ndtri(tail), np.sqrt(1 / a + 1 / b)
        guess = np.log(a / b) + z * spread
        return solve(lambda t: special.ndtri(below_log_odds(a, b, t)) - z, guess, spread, -750, 750)
    p, q = special.expit(log_odds), special.expit(-log_odds)
    area = _lower_tail(a, b, p, q)
    excess = np.log(area / tail)
    slope = np.exp(a * np.log(p) + b * np.log(q) - special.betaln(a, b)) / area
    better: Array = log_odds - excess / (slope - excess * (a * q - b * p - slope) / 2)
    # Each step cubes the error, so a small one is the last.
    done = (abs(excess) < 5e-4 * (1 - tail)) & (abs(better) < 700) & ~huge
    if everywhere(done):
        return better
    if not np.ndim(better):
        return _refine(a, b, tail, better, tries - 1)
    a, b, tail = (each[~done] for each in np.broadcast_arrays(a, b, tail))
    better[~done] = _refine(a, b, tail, better[~done], tries - 1)
    return better


def _integrate_tail(a: Array, b: Array, log_odds: Array) -> Array:
    """The area below a point, where the log density is close to a parabola or a straight line."""
    p, q = special.expit(log_odds), special.expit(-log_odds)
    slope, bend = a * q - b * p, (a + b) * p * q
    # Go downhill, as far as it takes the log density to fall by 40.
    length = 80 / (abs(slope) + np.sqrt(slope**2 + 80 * bend))
    points = log_odds - np.copysign(length, slope) * (NODES + 1) / 2
    terms = np.exp(log_density(a, b, points) + np.log(length / 2))
    area = (terms * WEIGHTS).sum(axis=1, keepdims=True)
    return np.ravel(np.where(np.signbit(slope), 1 - area, area))
