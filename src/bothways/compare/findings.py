"""The record that an analysis fills in, and that the report and the plot read."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from bothways._numerics import check
from bothways._numerics.arrays import Array, Interval
from bothways.compare import digits
from bothways.compare.fisher import TIE
from bothways.compare.posteriors import Distribution, central, exp

NO_MEAN = "The flat prior's posterior has tails too heavy to have a mean, so its median is shown."
STRETCHES = 1, 0.5, 2  # the report tries a prior's own scale, then half and twice that


class PriorResult(NamedTuple):
    """The Bayesian answers under one prior; the fields are as in `Comparison`.

    `log_bayes_factor` is None for a prior that is improper, or too wide to serve in one.
    """

    prior: str
    posterior_mean: float
    credible_interval: Interval
    prob_above: float
    prob_below: float
    log_bayes_factor: float | None


class EffectSize(NamedTuple):
    """A second measure of the effect: its `name`, `estimate` and `confidence_interval`."""

    name: str
    estimate: float
    confidence_interval: Interval


class Fit(NamedTuple):
    """A prior's short name, and what follows from that prior."""

    prior: str
    posterior: Distribution
    log_bayes_factor: float | None = None


class Group(NamedTuple):
    """One group in the plot: measurements if there is an `sd`, and otherwise a bar."""

    name: str
    centre: float
    note: str = ""
    sd: float | None = None
    values: Array | None = None


class Cloud(NamedTuple):
    """Points in the plot. A slope adds its `line`: the means of x and y, and the sd of x."""

    x: Array
    y: Array
    names: tuple[str, str]
    line: tuple[float, float, float] | None = None


@dataclass(frozen=True, repr=False, kw_only=True)
class Findings:
    """The fields of a `Comparison`, which describes those that a reader needs."""

    estimate: float
    confidence_interval: Interval
    p_value: float
    equivalence_p_value: float | None = None
    posterior_mean: float = field(init=False)
    credible_interval: Interval = field(init=False)
    prob_above: float = field(init=False)
    prob_below: float = field(init=False)
    log_bayes_factor: float | None
    intercept: float | None = None
    n: int
    dropped: int = 0
    null: float
    margin: float | None
    level: float
    alternative: str
    limits: tuple[float, ...] = ()  # the ends of the quantity's range, if it has any

    # The phrases that fit the report to the data.
    data: str
    quantity: str  # what is estimated, as a noun phrase
    test: str
    statistic: str = ""
    method: tuple[str, str]  # the interval's name, and "at least", "about" or "exactly" its level
    prior: str  # behind `fit`, and so behind the estimate, the interval and the direction
    factor_prior: str = ""  # the Bayes factor's alternative, if that is another prior
    model: str  # the main assumption, in a few words
    premises: Sequence[str]  # this analysis's own assumptions, in full
    remarks: Sequence[str] = ()  # and its own cautions

    # What lies behind the answers. The functions run only when they are needed.
    fit: Fit = field(compare=False)
    other_fits: Sequence[Callable[[], Fit]] = field(compare=False)
    other_measure: Callable[[], EffectSize | None] | None = field(default=None, compare=False)
    prior_curve: Distribution | None = field(default=None, compare=False)  # None if it is flat
    cloud: Cloud | None = field(default=None, compare=False)
    groups: Sequence[Group] = field(default=(), compare=False)
    axis: str = field(default="", compare=False)  # the label under the groups

    def __post_init__(self) -> None:
        _, mean, interval, above, below, _ = self._under(self.fit)
        fill = vars(self).update  # the way to set the fields of a frozen record
        fill(posterior_mean=mean, credible_interval=interval, prob_above=above, prob_below=below)
        fill(factor_prior=self.factor_prior or self.prior)
        if math.isclose(self.p_value, self.alpha, rel_tol=TIE):
            fill(p_value=self.alpha)

    @property
    def alpha(self) -> float:
        """The level of the test, ``1 - level``."""
        return round(1 - self.level, 15) or 1 - self.level

    @property
    def is_ratio(self) -> bool:
        """Whether the quantity is a ratio, which has a log axis and a posterior median."""
        return self.limits == digits.RATIO

    @property
    def centre(self) -> float:
        """The posterior's median for a ratio, and otherwise its mean."""
        return self.posterior_median if self.is_ratio else self.posterior_mean

    @property
    def bayes_factor(self) -> float | None:
        """The Bayes factor itself, which is ``inf`` or 0 if it is beyond the range of a float."""
        return None if self.log_bayes_factor is None else exp(self.log_bayes_factor)

    @cached_property
    def posterior_median(self) -> float:
        """The posterior's middle value."""
        return self.fit.posterior.cut(0.5, 1)

    @cached_property
    def sensitivity(self) -> tuple[PriorResult, ...]:
        """A `PriorResult` for each of several priors, beginning with the posterior's own."""
        return self._under(self.fit), *(self._under(fit()) for fit in self.other_fits)

    @cached_property
    def effect_size(self) -> EffectSize | None:
        """The standardised difference for means, or the other measure for two proportions."""
        return self.other_measure() if self.other_measure else None

    def prob_between(self, low: float, high: float) -> float:
        """The posterior probability of a value from `low` to `high`. Either may be infinite."""
        low, high = check.number("low", low), check.number("high", high)
        check.require(low <= high, "low", low, f"not exceed high ({high:g})")
        tail = self.fit.posterior.tail
        # Subtracting the smaller tails keeps the digits of a small answer.
        above = tail(low, 1)
        return max(above - tail(high, 1) if above < 0.5 else tail(high, -1) - tail(low, -1), 0.0)

    def _under(self, fit: Fit) -> PriorResult:
        prior, posterior, log_bf = fit
        sides = posterior.tail(self.null, 1), posterior.tail(self.null, -1)
        return PriorResult(prior, posterior.mean, central(posterior, self.level), *sides, log_bf)
