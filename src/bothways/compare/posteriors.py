"""What the report needs from a posterior, and the simplest distributions that supply it."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol

import numpy as np
from scipy import special

from bothways._numerics import tails
from bothways._numerics.arrays import Array, Curve, Interval, solve
from bothways._numerics.quadrature import Density, edges_around

Tail = Callable[[float, int], float]  # as in `Distribution`


class Distribution(Protocol):
    """In each method, `side` is -1 for the lower tail and 1 for the upper."""

    @property
    def mean(self) -> float: ...

    def tail(self, x: float, side: int) -> float:
        """The probability beyond `x`, which may be infinite."""

    def cut(self, area: float, side: int) -> float:
        """The value that has a `tail` of `area`, which is at most a half."""


def central(distribution: Distribution, level: float) -> Interval:
    """The interval that holds probability `level` and leaves equal tails."""
    return Interval(*(distribution.cut((1 - level) / 2, side) for side in (-1, 1)))


def search(
    tail: Tail, area: float, side: int, centre: float, unit: float, df: float = math.inf
) -> float:
    """The value with a `tail` of `area`, starting from that of centre + unit * t."""
    z, guess = special.ndtri(area), math.asinh(special.stdtrit(df, area))

    def value(x: Array) -> float:
        return centre - side * unit * math.sinh(x)  # sinh reaches a heavy tail in a few steps

    def surplus(x: Array) -> Array:
        return np.asarray(special.ndtri(tail(value(x), side)) - z)[()]

    return value(solve(surplus, guess, -1 / min(z, -1), -100, 100, 1e-9))


def with_normal_prior(curve: Curve, peak: float, width: float, mean: float, sd: float) -> Density:
    """The posterior, whose `log_area` is the evidence. The log likelihood is curve(x - peak)."""
    ends = min(peak, mean) - 40 * sd, max(peak, mean) + 40 * sd
    edges = np.hstack([edges_around(peak, width, *ends), edges_around(mean, sd, *ends)])
    return Density(partial(_log_joint, curve, peak, mean, sd), edges)


def _log_joint(curve: Curve, peak: float, mean: float, sd: float, x: Array) -> Array:
    return curve(x - peak) - ((x - mean) / sd) ** 2 / 2 - math.log(sd * math.tau**0.5)


def exp(x: float) -> float:
    """Like math.exp, but infinite beyond the range of a float."""
    return math.exp(x) if x < 709.78 else math.inf


def log(x: float) -> float:
    """Like math.log, but minus infinity from 0 downwards."""
    return math.log(x) if x > 0 else -math.inf


class Shifted(NamedTuple):
    """origin + offset + unit * shape. With the centre in two parts, no digits are lost."""

    shape: Distribution
    origin: float
    offset: float
    unit: float

    @property
    def mean(self) -> float:
        return self.origin + (self.offset + self.unit * self.shape.mean)

    def tail(self, x: float, side: int) -> float:
        steps = ((x - self.origin) - self.offset) / self.unit
        return self.shape.tail(min(max(steps, -1e150), 1e150), side)

    def cut(self, area: float, side: int) -> float:
        return self.origin + (self.offset + self.unit * self.shape.cut(area, side))


class Ratio(NamedTuple):
    """A positive quantity, from the distribution of its log."""

    shape: Density

    @property
    def mean(self) -> float:
        return exp(self.shape.log_mean_exp())

    def tail(self, x: float, side: int) -> float:
        return self.shape.tail(log(x), side)

    def cut(self, area: float, side: int) -> float:
        return exp(self.shape.cut(area, side))


class Bounded(NamedTuple):
    """A quantity from -1 to 1, from the distribution of its inverse tanh."""

    shape: Density

    @property
    def mean(self) -> float:
        return min(max(self.shape.average(np.tanh), -1.0), 1.0)

    def tail(self, x: float, side: int) -> float:
        return self.shape.tail(math.atanh(x) if abs(x) < 1 else x * math.inf, side)

    def cut(self, area: float, side: int) -> float:
        return math.tanh(self.shape.cut(area, side))


class Chance(NamedTuple):
    """A Beta(a, b) variable."""

    a: float
    b: float

    @property
    def mean(self) -> float:
        return self.a / (self.a + self.b)

    @property
    def name(self) -> str:
        return f"Beta({self.a:.7g}, {self.b:.7g})"

    def update(self, k: int, n: int) -> "Chance":
        return Chance(float(self.a + k), float(self.b + (n - k)))

    def rivals(self, sceptic: "Chance") -> list["Chance"]:
        """The other priors to try: the flat one, Jeffreys' and a sceptic's."""
        return [x for x in dict.fromkeys([Chance(1, 1), Chance(0.5, 0.5), sceptic]) if x != self]

    def tail(self, x: float, side: int) -> float:
        return float(tails.beyond(self.a, self.b, np.clip(x, 0.0, 1.0), side))

    def cut(self, area: float, side: int) -> float:
        return float(tails.quantile(self.a, self.b, np.array(area)[()], side))


class Odds(NamedTuple):
    """`unit` times the odds of a Beta(a, b) variable."""

    a: float
    b: float
    unit: float

    @property
    def mean(self) -> float:
        return self.unit * self.a / (self.b - 1) if self.b > 1 else math.inf

    def tail(self, x: float, side: int) -> float:
        a, b = (self.a, self.b)[::-side]
        return float(tails.below_log_odds(a, b, np.array(-side * log(x / self.unit))))

    def cut(self, area: float, side: int) -> float:
        chance, rest = Chance(self.a, self.b), Chance(self.b, self.a)
        p = chance.cut(area, side)
        return self.unit * p / (1 - p if p < 0.99 else rest.cut(area, -side))
