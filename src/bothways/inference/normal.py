"""The Normal distribution, as a prior and posterior for a mean."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from bothways._numerics import check
from bothways._numerics.arrays import Array, Interval, Reals, freeze, plain


def critical_z(level: Array) -> Array:
    """The z for which a standard Normal has probability `level` between -z and z."""
    return np.asarray(2**0.5 * special.erfinv(level))[()]


@dataclass(frozen=True, init=False)
class Normal:
    """A Normal distribution for an unknown mean. It never changes: `update` makes a new one.

    Examples
    --------
    >>> posterior = Normal(0, 1).update(sample_mean=2.5, sigma=2, n=16)
    >>> round(posterior.mean, 4), round(posterior.sd, 4)
    (2.0, 0.4472)
    >>> round(posterior.prob_above(1), 4)
    0.9873
    """

    mean: Reals
    sd: Reals

    def __init__(self, mean: ArrayLike, sd: ArrayLike) -> None:
        check.paired(mean=mean, sd=sd)
        mean, sd = check.finite("mean", mean), check.positive("sd", sd)
        freeze(self, mean=mean, sd=sd)

    def update(self, sample_mean: ArrayLike, sigma: ArrayLike, n: ArrayLike) -> "Normal":
        """The posterior after `n` measurements, each with known standard deviation `sigma`."""
        check.paired(prior=self.mean, sample_mean=sample_mean, sigma=sigma, n=n)
        sample_mean = check.finite("sample_mean", sample_mean)
        sigma, n = check.positive("sigma", sigma), check.count("n", n, least=1)
        se = sigma / np.sqrt(n)
        total = np.hypot(self.sd, se)  # squares only of ratios, which cannot overflow
        mean = (se / total) ** 2 * self.mean + (self.sd / total) ** 2 * sample_mean
        return Normal(mean, np.minimum(self.sd, se) * (np.maximum(self.sd, se) / total))

    @property
    def mode(self) -> Reals:
        """The peak of the density, which is the mean."""
        return self.mean

    def pdf(self, x: ArrayLike) -> Reals:
        """The density at `x`."""
        with np.errstate(over="ignore"):
            return plain(np.exp(-(self._z(x) ** 2) / 2) / (self.sd * np.sqrt(2 * np.pi)))

    def prob_below(self, x: ArrayLike) -> Reals:
        """The probability of a value below `x`."""
        return plain(special.ndtr(self._z(x)))

    def prob_above(self, x: ArrayLike) -> Reals:
        """The probability of a value above `x`, accurate however small it is."""
        return plain(special.ndtr(-self._z(x)))

    def quantile(self, q: ArrayLike) -> Reals:
        """The value with probability `q` below it."""
        q = check.probability("q", q)
        check.paired(distribution=self.mean, q=q)
        return plain(self.mean + self.sd * special.ndtri(q))

    def interval(self, level: ArrayLike = 0.95) -> Interval:
        """The interval that holds probability `level` and leaves equal tails."""
        level = check.level(level)
        check.paired(distribution=self.mean, level=level)
        margin = critical_z(level) * self.sd
        return Interval(plain(self.mean - margin), plain(self.mean + margin))

    def hdi(self, level: ArrayLike = 0.95) -> Interval:
        """The highest-density interval, which by symmetry is `interval`."""
        return self.interval(level)

    def _z(self, x: ArrayLike) -> Array:
        x = check.within("x", x)
        check.paired(distribution=self.mean, x=x)
        with np.errstate(over="ignore"):
            return (x - self.mean) / self.sd
