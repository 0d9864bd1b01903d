"""The Beta distribution, as a prior and posterior for a proportion."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from bothways._numerics import check, kernel, tails
from bothways._numerics.arrays import Array, Interval, Reals, freeze, in_blocks, pick, plain, solve
from bothways.inference.normal import critical_z

MIN_SHAPE, MAX_SHAPE = 1e-100, 1e13


@dataclass(frozen=True, init=False)
class Beta:
    """A Beta distribution for an unknown proportion. It never changes: `update` makes a new one.

    The density is proportional to ``p**(a - 1) * (1 - p)**(b - 1)``, so ``Beta(1, 1)`` is flat.
    Each success adds 1 to the shape `a`, and each failure adds 1 to `b`.

    Examples
    --------
    >>> posterior = Beta(1, 1).update(9, 12)
    >>> posterior
    Beta(a=10.0, b=4.0)
    >>> round(posterior.prob_above(0.5), 4)
    0.9539
    >>> [round(end, 4) for end in posterior.interval(0.95)]
    [0.4619, 0.9091]
    """

    a: Reals
    b: Reals

    def __init__(self, a: ArrayLike, b: ArrayLike) -> None:
        check.paired(a=a, b=b)
        a = check.within("a", check.positive("a", a), MIN_SHAPE, MAX_SHAPE)
        b = check.within("b", check.positive("b", b), MIN_SHAPE, MAX_SHAPE)
        freeze(self, a=a, b=b)

    def update(self, successes: ArrayLike, trials: ArrayLike) -> "Beta":
        """The posterior after `successes` in `trials`."""
        check.paired(prior=self.a, successes=successes, trials=trials)
        k, n = check.counts(successes, trials)
        return Beta(self.a + k, self.b + (n - k))

    @property
    def mean(self) -> Reals:
        """The mean, which is also the probability that the next trial succeeds."""
        return self.a / (self.a + self.b)

    @property
    def sd(self) -> Reals:
        """The standard deviation."""
        total = self.a + self.b
        return plain(np.sqrt(self.a / total * (self.b / total) / (total + 1)))

    @property
    def mode(self) -> Reals:
        """The peak of the density. A flat or U-shaped density has none, and raises ValueError."""
        self._refuse((self.a == 1) & (self.b == 1), "is flat, so it has no single mode")
        self._refuse((self.a < 1) & (self.b < 1), "is U-shaped, so it has no single mode")
        peaked = (self.a > 1) & (self.b > 1)
        peak = (self.a - 1) / np.where(peaked, (self.a - 1) + (self.b - 1), 1)
        return plain(np.where(peaked, peak, self.a > self.b))

    def pdf(self, x: ArrayLike) -> Reals:
        """The density at `x`, which is 0 outside the range 0 to 1."""
        a, b, p = self.a, self.b, self._clipped(x)
        with np.errstate(all="ignore"):
            inside = kernel.log_density(a, b, special.logit(p)) - np.log(p) - np.log1p(-p)
            end = special.xlogy(a - 1, p) + special.xlog1py(b - 1, -p) + np.log(np.where(p, a, b))
            density = np.exp(np.where((p > 0) & (p < 1), inside, end))
        return plain(np.where(p == check.numbers("x", x), density, 0))

    def prob_below(self, x: ArrayLike) -> Reals:
        """The probability of a value below `x`."""
        return plain(tails.beyond(self.a, self.b, self._clipped(x), -1))

    def prob_above(self, x: ArrayLike) -> Reals:
        """The probability of a value above `x`, accurate however small it is."""
        return plain(tails.beyond(self.a, self.b, self._clipped(x), 1))

    def quantile(self, q: ArrayLike) -> Reals:
        """The value with probability `q` below it."""
        q = check.probability("q", q)
        check.paired(distribution=self.a, q=q)
        low = tails.quantile(self.a, self.b, np.minimum(q, 0.5), -1)
        high = tails.quantile(self.a, self.b, np.minimum(1 - q, 0.5), 1)
        return plain(np.where((q == 0) | (q == 1), q, np.where(q <= 0.5, low, high)))

    def interval(self, level: ArrayLike = 0.95) -> Interval:
        """The interval that holds probability `level` and leaves equal tails."""
        level = check.level(level)
        check.paired(distribution=self.a, level=level)
        low, high = (tails.quantile(self.a, self.b, (1 - level) / 2, side) for side in (-1, 1))
        return Interval(plain(low), plain(np.maximum(low, high)))  # rounding may cross them

    def hdi(self, level: ArrayLike = 0.95) -> Interval:
        """The highest-density interval: the shortest that holds probability `level`.

        A density that only falls, or only rises, gives an interval that reaches 0 or 1. A flat
        one gives the central interval. A U-shaped one has no such interval, and raises ValueError.

        Examples
        --------
        >>> [round(end, 4) for end in Beta(1, 11).hdi(0.95)]
        [0.0, 0.2384]
        """
        level = check.level(level)
        check.paired(distribution=self.a, level=level)
        self._refuse((self.a < 1) & (self.b < 1), "is U-shaped, so it has no single HDI")
        a, b = self.a, self.b
        peaked = (a > 1) & (b > 1)
        low, high = _around_peak(pick(peaked, a, 2), pick(peaked, b, 2), level)
        if not np.all(peaked):
            cases = [peaked, a < b, a > b]
            start, end = (tails.quantile(a, b, 1 - level, side) for side in (-1, 1))
            low = np.select(cases, [low, 0, start], default=(1 - level) / 2)
            high = np.select(cases, [high, end, 1], default=(1 + level) / 2)
        return Interval(plain(low), plain(high))

    def _clipped(self, x: ArrayLike) -> Array:
        x = check.within("x", x)
        check.paired(distribution=self.a, x=x)
        return np.clip(x, 0, 1)

    def _refuse(self, where: ArrayLike, reason: str) -> None:
        if np.any(where):
            a, b = (np.ravel(shape)[np.argmax(where)] for shape in (self.a, self.b))
            raise ValueError(f"Beta({a:g}, {b:g}) {reason}")


def _around_peak(a: Array, b: Array, level: Array) -> tuple[Array, Array]:
    """The highest-density interval of a Beta whose peak is inside the range."""
    mirrored = a > b  # work near 0, where floats are finest
    a, b = np.minimum(a, b), np.maximum(a, b)
    mode = (a - 1) / ((a - 1) + (b - 1))

    def ends(log_width: Array) -> tuple[Array, Array]:
        # The two points of equal density whose log odds are a given width apart.
        width = np.exp(log_width)
        high = np.expm1(-width * mode) / np.expm1(-width)
        return high * np.exp(-width * (1 - mode)), high

    def surplus(log_width: Array) -> Array:
        # On the scale of log z, the mass inside is nearly a straight line in log_width.
        low, high = ends(log_width)
        outside = tails.beyond(a, b, low, -1) + tails.beyond(a, b, high, 1)
        return np.asarray(np.log(abs(special.ndtri(outside / 2)) / z))[()]

    z = critical_z(level)
    guess = np.log(2 * z * np.sqrt(1 / (a - 1) + 1 / (b - 1)))
    low, high = ends(solve(surplus, guess, 1, -60, 60))
    return pick(mirrored, 1 - high, low), pick(mirrored, 1 - low, high)


def prob_greater(x: Beta, y: Beta) -> Reals:
    """The probability that `x` exceeds `y`, for two independent Beta variables.

    It is found by integration, not by sampling, and is accurate even when tiny.

    Examples
    --------
    >>> treated, control = Beta(1, 1).update(9, 12), Beta(1, 1).update(5, 12)
    >>> round(prob_greater(treated, control), 4)
    0.9446
    """
    check.instance("x", x, Beta)
    check.instance("y", y, Beta)
    check.paired(x=x.a, y=y.a)
    # Integrate for the less likely order, so that a small answer keeps its digits.
    likely = x.a * y.b > y.a * x.b
    pairs = [(x.a, y.a), (x.b, y.b), (y.a, x.a), (y.b, x.b)]
    shapes = [pick(likely, swapped, given) for given, swapped in pairs]
    upset = np.minimum(in_blocks(_prob_greater, *shapes), 1)
    return plain(np.where(likely, 1 - upset, upset))


def _prob_greater(xa: Array, xb: Array, ya: Array, yb: Array, points: int = 32) -> Array:
    """Integrate (density of y) * P(x > y) over the log odds of y, by the trapezium rule."""
    # The integrand changes fastest where the two densities overlap. The points crowd there,
    # and sinh spreads them out far enough to cover both tails of y.
    a, b = xa + ya + 1, xb + yb + 1
    centre, width = np.log(a / b), np.sqrt(1 / a + 1 / b)
    tail = 12 * np.sqrt(1 / ya + 1 / yb) + 40 / np.minimum(ya, yb)
    step = np.arcsinh((abs(np.log(ya / yb) - centre) + tail) / width) / points
    u = step * np.arange(-points, points + 1)
    t = centre + width * np.sinh(u)
    height = np.exp(kernel.log_density(ya, yb, t)) * tails.below_log_odds(xb, xa, -t)
    terms = height * np.cosh(u) * (width * step)

    # Where every other point alone gives a different answer, try again with twice as many.
    area: Array = terms.sum(axis=1)
    rough = abs(area - 2 * terms[:, ::2].sum(axis=1)) > 1e-9 * area + 1e-300
    if rough.any() and points < 2**14:
        area[rough] = _prob_greater(xa[rough], xb[rough], ya[rough], yb[rough], 2 * points)
    return area
