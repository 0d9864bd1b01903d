"""The difference or the ratio of two independent Beta variables, without sampling."""

import math
from typing import NamedTuple

import numpy as np
from scipy import special

from bothways._numerics import kernel, tails
from bothways._numerics.arrays import Array
from bothways.compare.posteriors import Chance, exp, log, search
from bothways.inference.beta import Beta, prob_greater

# Gauss-Legendre points, crowded further towards the ends, where the integrand may have a cusp.
_ROOTS, _WEIGHTS = np.polynomial.legendre.leggauss(96)
_POINTS = np.sin(np.pi / 2 * _ROOTS)
_SPACING = np.pi / 2 * np.cos(np.pi / 2 * _ROOTS) * _WEIGHTS


class BetaPair(NamedTuple):
    """second - first, or second / first. The *gap* is that difference, or the log of that ratio."""

    first: Chance
    second: Chance
    is_ratio: bool

    @property
    def mean(self) -> float:
        (a, b), (c, d), is_ratio = self
        if is_ratio:
            return self.second.mean * (a + b - 1) / (a - 1) if a > 1 else math.inf
        return (c * b - a * d) / ((a + b) * (c + d))

    def tail(self, x: float, side: int) -> float:
        return self._gap_tail(log(x) if self.is_ratio else x, side)

    def cut(self, area: float, side: int) -> float:
        centre = log(self.second.mean / self.first.mean) if self.is_ratio else self.mean
        gap = search(self._gap_tail, area, side, centre, math.hypot(*self._spreads()))
        return exp(gap) if self.is_ratio else min(max(gap, -1.0), 1.0)

    def _spreads(self) -> list[float]:
        """Roughly the standard deviation that each variable gives to the gap."""
        return [
            math.sqrt(b / (a + b) * ((a + 1) / a**2 if self.is_ratio else a / (a + b) ** 2))
            for a, b in (self.first, self.second)
        ]

    def _gap_tail(self, gap: float, side: int) -> float:
        """The average over the narrower variable of the other's tail."""
        first, second, _ = self
        if not gap:
            return float(prob_greater(*(Beta(*second), Beta(*first))[::side]))
        spread, other_spread = self._spreads()
        if spread > other_spread:
            first, second, gap, side = second, first, -gap, -side
        # Beyond these ends, the gap takes the first out of 0 to 1, and the tail is 0 or 1.
        ends = self._moved(np.array([-1e300, 1e300]), -gap)
        (a, b), (c, d) = first[::side], second[::-side]
        certain = tails.below_log_odds(a, b, side * ends[::side][0]) if side * gap < 0 else 0
        log_odds, weights = _points(first, ends)
        beyond = tails.below_log_odds(c, d, -side * self._moved(log_odds, gap))
        return min(float(certain + weights @ beyond), 1.0)

    def _moved(self, log_odds: Array, gap: float) -> Array:
        """The log odds of the chance that is a `gap` above another, kept within 0 to 1."""
        with np.errstate(divide="ignore"):
            if self.is_ratio:
                log_p = np.minimum(special.log_expit(log_odds) + gap, 0)
                return np.asarray(log_p - np.log(-np.expm1(log_p)))
            p, q = special.expit(log_odds) + gap, special.expit(-log_odds) - gap
            return np.asarray(np.log(p.clip(0, 1)) - np.log(q.clip(0, 1)))


def _points(chance: Chance, within: Array) -> tuple[Array, Array]:
    """Log odds `within` two limits, and weights to average over them. sinh reaches far tails."""
    a, b = chance
    centre, width = math.log((a + 1) / (b + 1)), math.sqrt(1 / (a + 1) + 1 / (b + 1))
    reach = centre - 9 * width - 35 / a, centre + 9 * width + 35 / b
    low, high = np.arcsinh((np.clip(within, *reach) - centre) / width)
    u = (low + high) / 2 + (high - low) / 2 * _POINTS
    log_odds = centre + width * np.sinh(u)
    spacing = width * np.cosh(u) * (high - low) / 2 * _SPACING
    return log_odds, np.exp(kernel.log_density(a, b, log_odds)) * spacing
