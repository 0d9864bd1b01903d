"""Posteriors for a mean, a difference of means or a slope, as weighted averages of t variables.

All are in standard errors from the sample's own estimate, so the units of the data never enter.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy import special

from bothways._numerics.arrays import Array
from bothways._numerics.kernel import log_drop
from bothways._numerics.quadrature import edges_around, log_integrals
from bothways.compare.posteriors import search
from bothways.inference.bayes_factors import jzs_terms


class Student(NamedTuple):
    """One mean, under a prior that is flat in the mean and in the log of the sd."""

    df: float
    mean: float = 0.0

    def tail(self, x: float, side: int) -> float:
        return float(special.stdtr(self.df, -side * x))

    def cut(self, area: float, side: int) -> float:
        return float(-side * special.stdtrit(self.df, area)) if area < 0.5 else 0.0

    def p_value(self, t: float, alternative: str) -> float:
        greater, less = self.tail(t, 1), self.tail(t, -1)
        return {"greater": greater, "less": less, "two-sided": 2 * min(greater, less)}[alternative]

    def statistic(self, t: float) -> str:
        return f"t = {t:.4g}, df = {self.df:,.{0 if isinstance(self.df, int) else 1}f}"

    def log_curve(self, x: Array) -> Array:
        """The log of the density, less a constant."""
        return np.asarray(-(self.df + 1) / 2 * np.log1p(x**2 / self.df))


class TMixture(NamedTuple):
    """t distributions with the same degrees of freedom, each with a centre, scale and weight."""

    df: float
    centres: Array
    scales: Array
    weights: Array

    @property
    def mean(self) -> float:
        return float(np.sum(self.weights * self.centres))

    def tail(self, x: float, side: int) -> float:
        tails = special.stdtr(self.df, side * (self.centres - x) / self.scales)
        return min(float(self.weights @ tails), 1.0)

    def cut(self, area: float, side: int) -> float:
        kept = self.weights > 1e-13 * area
        bulk = TMixture(self.df, self.centres[kept], self.scales[kept], self.weights[kept])
        return search(bulk.tail, area, side, self.mean, float(self.weights @ self.scales), self.df)


class BehrensFisher:
    """The difference of two independent `Student` posteriors.

    Each share is that group's standard error as a fraction of the difference's.
    """

    mean = 0.0

    def __init__(self, df_a: int, share_a: float, df_b: int, share_b: float) -> None:
        # Each t is a Normal over the root of a chi-squared. Given a's part of the sum of the two
        # chi-squareds, which is Beta, the difference is again a t. Average over its log odds.
        self._dfs, self.df = (df_a, df_b), min(df_a, df_b)  # the heavier tails prevail
        self._logs = math.log(df_a * share_a**2), math.log(df_b * share_b**2)
        self._centre, self._width = math.log(df_a / df_b), math.sqrt(2 / df_a + 2 / df_b)
        log_odds = self._centre + self._width * np.arange(-60, 60, 0.25)
        log_weights, log_spread = self._given(log_odds)
        scales = np.exp(log_spread / 2) / math.sqrt(df_a + df_b)
        mixture = TMixture(df_a + df_b, np.zeros(scales.size), scales, special.softmax(log_weights))
        self.tail, self.cut = mixture.tail, mixture.cut

    def log_curve(self, x: Array) -> Array:
        """The log of the density, less a constant."""
        log_square = 2 * np.log(abs(x.ravel()) + 1e-300)

        def log_part(log_odds: Array, row: Array) -> Array:
            log_weights, log_spread = self._given(log_odds)
            log_fit = (sum(self._dfs) + 1) * special.log_expit(log_spread - log_square[row])
            return np.asarray(log_weights + (log_fit - log_spread) / 2)

        # Far from the data, one group or the other must have a far larger spread than it seems to.
        down, up = (
            np.logaddexp(0, log_square - log_sum)[:, None] + 8 * self._width + 60 / df
            for log_sum, df in zip(self._logs, self._dfs, strict=True)
        )
        edges = edges_around(self._centre, 2 * self._width, self._centre - down, self._centre + up)
        return log_integrals(log_part, edges).reshape(x.shape)

    def _given(self, log_odds: Array) -> tuple[Array, Array]:
        """The log weight of each t, and the log of its squared scale times its df."""
        (df_a, df_b), (log_a, log_b) = self._dfs, self._logs
        parts = log_a - special.log_expit(log_odds), log_b - special.log_expit(-log_odds)
        return -log_drop(df_a / 2, df_b / 2, log_odds), np.logaddexp(*parts)


def cauchy(t: float, df: float, spread: float) -> TMixture:
    """The posterior under the alternative of `jzs_log_bf`."""
    # Given the prior's variance g, the estimate moves 1 / (1 + g) of the way to the null.
    g, terms = jzs_terms(t, df, spread)
    scales = np.sqrt(g / (1 + g) * (df + t**2 / (1 + g)) / (df + 1))
    return TMixture(df + 1, -t / (1 + g), scales, special.softmax(terms))
