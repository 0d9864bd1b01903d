"""How many subjects a study needs, for the test that `bothways.compare` will run.

>>> from bothways import plan
>>> study = plan.two_means(effect=5, sd=10)
>>> study.size(power=0.8)
64
>>> round(study.power(30), 3)
0.478
"""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from bothways._numerics import check, kernel, tails
from bothways._numerics.arrays import Array, Reals, first_whole, plain, solve
from bothways.compare.effect import SCALE
from bothways.compare.fisher import fisher_boundary
from bothways.inference.bayes_factors import jzs_log_bf
from bothways.inference.normal import Normal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

__all__ = ["Plan", "one_mean", "two_means", "two_proportions"]


def one_mean(
    effect: float | Normal, sd: float, *, alpha: float = 0.05, alternative: str = "two-sided"
) -> "Plan":
    """Plan a t test of one mean, or of paired differences.

    `effect` is the true mean less the null, in the units of the data. If you are unsure of it, give
    a `Normal`: the power is then its average over that prior, called the assurance. `sd` is that of
    the measurements, or of the paired differences. `alpha` is from 1e-20 to 0.5. A two-sided test's
    power counts rejections in both directions.

    Examples
    --------
    >>> one_mean(0.5, sd=1).size()
    34
    """
    return _means(1, effect, sd, alpha, alternative)


def two_means(
    effect: float | Normal, sd: float, *, alpha: float = 0.05, alternative: str = "two-sided"
) -> "Plan":
    """Plan a t test of two groups, with n in each and the same `sd`.

    `effect` is the mean of b less that of a, and the rest is as in `one_mean`. The power is that
    of Student's test. Welch's, which `compare` runs, has less in tiny groups. For a two-sided test
    at 5%, a power of 80% becomes about 48% with two in each, 70% with three and 78% with five.
    """
    return _means(2, effect, sd, alpha, alternative)


def two_proportions(
    a: float, b: float, *, alpha: float = 0.05, alternative: str = "two-sided"
) -> "Plan":
    """Plan Fisher's exact test of two groups, with n in each and the true chances `a` and `b`.

    The power is exact, so it rises like the teeth of a saw. "greater" means that b is the greater.

    Examples
    --------
    >>> round(two_proportions(0.5, 0.75).power(58), 3)
    0.743
    """
    a, b = (check.single(name, check.probability(name, x)) for name, x in (("a", a), ("b", b)))
    return _Proportions(alpha, alternative, 2, b - a, f"b - a = {b - a:g}", 0.0, a, b)


@dataclass(frozen=True, repr=False)
class Plan:
    """A study yet to be run. With two groups, n is always the size of each."""

    alpha: float
    alternative: str
    _groups: int
    _effect: float  # for means, in standard deviations
    _named: str  # the effect, as the reader gave it
    _doubt: float  # the standard deviation of the effect's prior
    _sizes = 2, check.MAX_TRIALS

    def __post_init__(self) -> None:
        alpha = check.number("alpha", check.fraction("alpha", self.alpha), 1e-20, 0.5)
        object.__setattr__(self, "alpha", alpha)
        check.choice("alternative", self.alternative, check.ALTERNATIVES)

    def power(self, n: ArrayLike) -> Reals:
        """The probability that the test rejects the null, at one sample size or at several."""
        return plain(self._power(check.count("n", n, *self._sizes)))

    def size(self, power: float = 0.8) -> int:
        """An n that reaches `power` where n - 1 does not. For means, it is the smallest.

        If no n reaches it, this raises ValueError with the reason.
        """
        power = check.fraction("power", power)
        least, most = self._sizes

        def enough(*sizes: int) -> Array:
            n = np.array(sizes, dtype=float)
            return (n >= least) & (self._power(np.maximum(n, least)) >= power)

        if reason := self._obstacle(power):
            if enough(least):
                return least
            raise ValueError(f"no sample size gives a power of {power:g}: {reason}")
        # Stride away from the Normal approximation until the answer is bracketed, then halve.
        z = float(-special.ndtri(self.alpha / len(self._sides)))
        guess = self._rough_size(z, max(float(special.ndtri(power)), -z))
        high = math.ceil(min(max(guess, least), most))
        low = high - 1
        while low < most and guess < 1.01 * most:
            (at_low, at_high), stride = enough(low, high), 2 * (high - low)
            if at_low:
                low, high = max(low - stride, least - 1), low
            elif at_high:
                return first_whole(low + 1, high, enough)
            else:
                low, high = high, min(high + stride, most)
        raise ValueError(f"{self._named} is too small: a power of {power:g} needs n over {most:,}")

    def bayes_power(self, n: ArrayLike, factor: float = 10) -> Reals:
        """For means, the probability that the default Bayes factor is `factor` or more.

        With a `factor` below 1, such as 1/3, it is that of `factor` or less: evidence for the
        null. Like the Bayes factor in `compare`, it is two-sided whatever the test is.
        """
        n = check.count("n", n, *self._sizes)
        target = math.log(check.number("factor", factor, 1e-100, 1e100))
        df, spread = self._groups * (n - 1), n / self._groups * SCALE**2
        # The factor rises with the size of t, so it is a t test with a threshold of its own.
        start = np.full(np.shape(n), 2.0)
        x = solve(lambda x: jzs_log_bf(np.sinh(x), df, spread) - target, start, 0.1, 0, 230)
        beyond = self._beyond(np.sinh(x), n, [1, -1])
        beyond = np.where(jzs_log_bf(0.0, df, spread) >= target, 1, beyond)
        return plain(beyond if target >= 0 else 1 - beyond)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the power against n, and mark the size that reaches 80%."""
        from bothways.plots.results import draw_power  # matplotlib is slow to import

        needed, (least, most) = self._usual_size(), self._sizes
        n = np.unique(np.linspace(least, min(max(2 * (needed or 100), 10), most), 120).round())
        labels = f"Sample size{self._each}", "Assurance" if self._doubt else "Power"
        return draw_power(n, self._power(n), needed, labels, ax)

    def __repr__(self) -> str:
        needed, kind = self._usual_size(), "assurance" if self._doubt else "power"
        answer = f"needs n = {needed:,}{self._each}" if needed else "is out of reach"
        return f"Plan ({self.alternative}, alpha = {self.alpha:g}): 80% {kind} {answer}"

    @property
    def _each(self) -> str:
        return " in each group" * (self._groups - 1)

    @property
    def _sides(self) -> list[int]:
        return {"two-sided": [1, -1], "greater": [1], "less": [-1]}[self.alternative]

    def _usual_size(self) -> int | None:
        try:
            return self.size()
        except ValueError:
            return None

    def _obstacle(self, power: float) -> str:
        """Why more subjects will never bring this power, if that is so."""
        along = max(side * self._effect for side in self._sides)
        if self._doubt:
            ceiling = 1 if len(self._sides) == 2 else special.ndtr(along / self._doubt)
            reason = f"the prior gives the tested direction a probability of only {ceiling:.4g}"
            return reason * bool(power >= ceiling)
        if along < 0:
            return f"{self._named} is on the other side from the alternative, {self.alternative!r}"
        return "" if along else "with no effect, the test rejects with probability alpha at most"

    def _power(self, n: Array) -> Array:
        critical = -special.stdtrit(self._groups * (n - 1), self.alpha / len(self._sides))
        return self._beyond(critical, n, self._sides)

    def _beyond(self, critical: Array, n: Array, sides: list[int]) -> Array:
        """The probability that t passes a critical value on one of the `sides`."""
        # Doubt about the effect widens the numerator of t, which leaves it a noncentral t.
        root = np.sqrt(n / self._groups)
        wider = np.hypot(1, self._doubt * root)
        shifts = np.multiply.outer(sides, self._effect * root / wider)
        each = tails.t_above(critical / wider, self._groups * (n - 1), shifts)
        return np.asarray(np.minimum(each.sum(axis=0), 1))

    def _rough_size(self, z: float, z_power: float) -> float:
        size = max(math.hypot(self._effect, self._doubt), 1e-100)
        return self._groups * ((z + z_power) / size) ** 2 + z**2 / (2 * self._groups)


@dataclass(frozen=True, repr=False)
class _Proportions(Plan):
    """Fisher's test in place of the t test."""

    _a: float
    _b: float
    _sizes = 1, 10**9

    def bayes_power(self, n: ArrayLike, factor: float = 10) -> Reals:
        raise ValueError("bayes_power is for plans of means, got a plan of two proportions")

    def _power(self, n: Array) -> Array:
        return np.reshape([self._power_at(int(each)) for each in np.ravel(n)], np.shape(n))

    def _power_at(self, n: int) -> float:
        groups = _likely_counts(n, self._a), _likely_counts(n, self._b)
        totals = range(sum(int(k[0]) for k, _ in groups), sum(int(k[-1]) for k, _ in groups) + 1)
        # With equal groups the test is symmetric, so a two-sided p-value is twice a one-sided one.
        # It rejects if the lesser group has fewer than `fewest`, which rises with the total.
        fewest = np.array(totals) - fisher_boundary(n, totals, self.alpha / len(self._sides))
        power = 0.0
        for side in self._sides:
            (lesser, chances), (greater, others) = groups[::side]
            needed = totals[0] + np.searchsorted(fewest, lesser, "right") - lesser
            at_least = np.append(others[::-1].cumsum()[::-1], 0)
            power += chances @ at_least[np.searchsorted(greater, needed)]
        return min(power, 1.0)

    def _rough_size(self, z: float, z_power: float) -> float:
        a, b, gap = self._a, self._b, max(abs(self._effect), 1e-100)
        null, true = (a + b) * (2 - a - b) / 2, a * (1 - a) + b * (1 - b)
        n: float = ((z * null**0.5 + z_power * true**0.5) / gap) ** 2
        return (math.sqrt(n) + math.sqrt(n + 4 / gap)) ** 2 / 4  # with a continuity correction


def _likely_counts(n: int, chance: float) -> tuple[Array, Array]:
    """The numbers of successes that are not vanishingly rare, and their probabilities."""
    mean, reach = n * chance, 8 * math.sqrt(n * chance * (1 - chance)) + 20
    k = np.arange(max(math.floor(mean - reach), 0), min(math.ceil(mean + reach), n) + 1.0)
    return k, np.exp(kernel.log_binomial(k, np.array(float(n)), special.logit(chance)))


def _means(groups: int, effect: float | Normal, sd: float, alpha: float, alternative: str) -> Plan:
    sd = check.single("sd", check.positive("sd", sd))
    parts = (effect.mean, effect.sd) if isinstance(effect, Normal) else (effect, 0)
    mean, doubt = (check.single("effect", check.finite("effect", part)) / sd for part in parts)
    check.within("effect / sd", max(mean, doubt, key=abs), -1e50, 1e50)
    return Plan(alpha, alternative, groups, mean, f"effect={effect} with sd={sd:g}", doubt)
