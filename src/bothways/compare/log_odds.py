"""The evidence in two counts, and the posterior from a Normal prior on their log odds ratio."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import special
from scipy.special import log_expit

from bothways._numerics.arrays import Array, Reals
from bothways._numerics.kernel import log_drop
from bothways._numerics.quadrature import Density, edges_around, log_integrals
from bothways.compare.posteriors import Bounded, Ratio
from bothways.inference.bayes_factors import FLAT, log_occam
from bothways.inference.beta import Beta


class Table(NamedTuple):
    """Successes and trials in two groups. Each log is measured from that of the best fit."""

    ka: int
    na: int
    kb: int
    nb: int

    def log_likelihood(self, a: Reals, b: Reals) -> Array:
        """At the log odds `a` and `b`."""
        ka, na, kb, nb = map(float, self)
        return np.asarray(-log_drop(ka, na - ka, a) - log_drop(kb, nb - kb, b))

    def log_evidence(self, prior: Beta) -> tuple[float, float]:
        """That for two chances drawn from `prior`, and that for one shared chance."""
        ka, na, kb, nb = map(float, self)
        k, n = ka + kb, na + nb
        a, b, both = -log_occam(np.array([ka, kb, k]), np.array([na, nb, n]), prior)
        pooled = math.log((k + 0.5) / (n - k + 0.5))  # any value would do, but this keeps digits
        return a + b, both + self.log_likelihood(pooled, pooled) + log_drop(k, n - k, pooled)


class LogOddsModel:
    """The gap between the log odds is Normal(0, `scale`), and their mean is standard logistic."""

    def __init__(self, table: Table, scale: float) -> None:
        self.table, self.scale = table, scale
        # The trapezium rule, on a grid that is square to the peak and that sinh spreads outwards.
        # It grows until its rim is empty, and every other point alone gives the same answer.
        peak, axes = self._peak()
        for points in 24, 48, 96, 192, 384:
            u = np.arange(-points, points + 1) / points
            reach = np.arcsinh([20 + 12 * scale * (points > 48) / axes[1, 1], 20 + points])
            across, along = 2 * np.sinh(reach[:, None] * u)
            mean = peak[0] + axes[0, 0] * along + axes[0, 1] * across[:, None]
            gap = peak[1] + axes[1, 1] * across[:, None]
            logs = self._log_joint(mean, gap)
            top = logs.max()
            weights = np.exp(logs - top) * np.outer(*np.cosh(reach[:, None] * u))
            total = weights.sum()
            coarse, rim = 4 * weights[::2, ::2].sum(), total - weights[1:-1, 1:-1].sum()
            if abs(coarse / total - 1) < 1e-5 + 1e-14 * abs(top) and rim < 1e-10 * total:
                break
        self._grid, self._weights = (mean - gap / 2, mean + gap / 2), weights.ravel() / total
        cell = 4 * reach.prod() * axes[0, 0] * axes[1, 1] / points**2
        self.log_bayes_factor = float(top + math.log(total * cell) - table.log_evidence(FLAT)[1])

    def posterior(self, ratio: bool) -> Ratio | Bounded:
        """That of the ratio or the difference of the two chances."""
        a, b = self._grid
        pa, qa, pb, qb = log_expit(a), log_expit(-a), log_expit(b), log_expit(-b)
        z = pb - pa if ratio else (np.logaddexp(pb, qa) - np.logaddexp(pa, qb)) / 2
        both = np.reshape([z, (a + b) / 2], (2, -1))
        z_mean, mean = both @ self._weights
        z_sd, sd = np.cov(both, aweights=self._weights, ddof=0).diagonal() ** 0.5
        far = self.scale**2 * (ratio and self.table.ka < 3)  # the mean may come from far out
        inner = edges_around(mean, 2 * sd, mean - 90 * sd - 90 - far, mean + 90 * sd + 90)[::2]
        ends = min(z_mean, 0) - 50 * z_sd, max(z_mean, 0) + 50 * z_sd + far
        edges = np.append(edges_around(z_mean, 3 * z_sd, *ends), 0)
        density = Density(partial(self._log_marginal, ratio, inner), edges, depth=0)
        return Ratio(density) if ratio else Bounded(density)

    def _log_marginal(self, ratio: bool, edges: Array, z: Array) -> Array:
        """The curve of z: the log of the ratio, or the inverse tanh of the difference."""
        y = np.maximum(abs(z.ravel()) / (1 + ratio), 1e-300)
        log_sinh, sign = y + np.log(-np.expm1(-2 * y) / 2), np.sign(z.ravel())

        def log_curve(mean: Array, row: Array) -> Array:
            # Half the gap is y + asinh(c sinh y), where c is exp(mean) or else cosh(mean).
            rise = log_sinh[row] + (mean if ratio else np.logaddexp(mean, -mean) - math.log(2))
            root = np.logaddexp(0, 2 * rise) / 2
            share = np.exp(rise - root)
            gap = 2 * sign[row] * (y[row] + root + np.log1p(share))
            stretch = (2 - ratio) * (1 + share / np.tanh(y[row]))
            return np.asarray(self._log_joint(mean, gap) + np.log(stretch))

        # An area has about twice as many right digits as the tolerance for the curve itself.
        return log_integrals(log_curve, np.tile(edges, (y.size, 1)), 1e-4).reshape(z.shape)

    def _log_joint(self, mean: Array, gap: Array) -> Array:
        log_prior = 2 * log_expit(mean) - mean - (gap / self.scale) ** 2 / 2
        log_prior -= math.log(self.scale * math.tau**0.5)
        return np.asarray(self.table.log_likelihood(mean - gap / 2, mean + gap / 2) + log_prior)

    def _peak(self) -> tuple[Array, Array]:
        """The most probable mean and gap, by Newton's method, and the axes of the peak there."""
        ka, na, kb, nb = self.table
        # The logistic prior acts as one success in two trials, at the mean of the log odds.
        k, n = np.array([[ka, kb, 1], [na, nb, 2]], dtype=float)
        design = np.array([[1, -0.5], [1, 0.5], [1, 0]])
        firmness = np.diag([0, self.scale**-2])
        peak = np.array([math.log((ka + kb + 1) / (na + nb - ka - kb + 1)), 0])
        for _ in range(200):
            p, q = special.expit(design @ peak), special.expit(-design @ peak)
            bend = design.T * (n * p * q) @ design + firmness
            slope = (k * q - (n - k) * p) @ design - firmness @ peak
            step = np.linalg.solve(bend, slope)
            peak = peak + step / max(1, abs(design @ step).max())  # a long step could overshoot
            if step @ slope < 1e-3:
                break
        (mm, mg), (_, gg) = bend
        sd = (gg - mg**2 / mm) ** -0.5
        return peak, np.array([[mm**-0.5, -mg / mm * sd], [0, sd]])
