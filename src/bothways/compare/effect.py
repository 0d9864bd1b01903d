"""An estimate with a t statistic, which is what means and slopes have in common."""

import math
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from bothways._numerics import check, tails
from bothways._numerics.arrays import Interval
from bothways.compare import digits, inputs, t_mixture
from bothways.compare.findings import NO_MEAN, STRETCHES, EffectSize, Fit
from bothways.compare.posteriors import Distribution, Shifted, central, search, with_normal_prior
from bothways.compare.report import Comparison
from bothways.compare.t_mixture import BehrensFisher, Student
from bothways.inference.bayes_factors import jzs_log_bf
from bothways.inference.normal import Normal

SCALE = 2**-0.5
MAX_T = 1e50
FLAT_PRIOR = "The flat prior has the same density at every value, and so has no Bayes factor."
OWN_PRIOR = "A Normal(m, s) prior has mean m and standard deviation s, in the data's units."
CAUCHY_ODDS = {
    "difference": "the true value is within r of the data's standard deviations (sd) of the null",
    "slope": "one standard deviation (sd) of the predictor moves the response, beyond what the "
    "null says, by less than r times the sd of the scatter",
}
CONFLICT = (
    "The data are far from what your prior expected. The posterior may explain that by a larger "
    "spread than the data show: compare it with the flat prior's."
)


class Effect(NamedTuple):
    """The estimate is origin + offset. `n` is the square of the sd over the standard error."""

    origin: float
    offset: float
    se: float
    df: float
    n: float
    flat: Student | BehrensFisher  # the posterior from a flat prior, which is also the likelihood
    settings: inputs.Settings
    kind: str = "difference"  # or "slope"

    @property
    def t(self) -> float:
        return self._beyond("null", self.settings["null"])

    def comparison(self, scale: float, prior: Normal | None, **words: Any) -> Comparison:
        """The t test, beside the reader's prior or else the flat and Cauchy priors."""
        t, student, margin = self.t, Student(self.df), self.settings["margin"]
        flat, curve = partial(Fit, "Flat", self._placed(self.flat)), None
        if prior is None:
            fit, others = flat(), [partial(self._cauchy_fit, k * scale) for k in STRETCHES]
            log_bf: float | None = float(jzs_log_bf(t, self.df, self.n * scale**2))
            words["factor_prior"] = f"a Cauchy({scale:.3g}) prior on the standardised {self.kind}"
            priors = f"A Cauchy(r) prior gives about even odds that {CAUCHY_ODDS[self.kind]}."
            words["remarks"] += [NO_MEAN] * (self.flat.df == 1)
        else:
            check.instance("prior", prior, Normal)
            mean = check.number("the mean of prior", prior.mean, -inputs.LARGEST, inputs.LARGEST)
            sd = float(prior.sd)
            first, *rest = (partial(self._normal_fit, mean, sd, k) for k in STRETCHES)
            fit, others = first(), [*rest, flat]
            log_bf, priors = fit.log_bayes_factor, OWN_PRIOR
            curve = Shifted(Student(math.inf), mean, 0.0, sd)
            if abs(self.origin + self.offset - mean) > 3 * math.hypot(sd, self.se):
                words["remarks"] += [CONFLICT]
        words["premises"] += [f"{FLAT_PRIOR} {priors} All are flat in the log of each sd."]
        return Comparison(
            estimate=self.origin + self.offset,
            confidence_interval=central(self._placed(student), self.settings["level"]),
            p_value=student.p_value(t, self.settings["alternative"]),
            equivalence_p_value=margin and student.tail(margin / self.se - abs(t), 1),
            log_bayes_factor=log_bf,
            statistic=student.statistic(t),
            prior="a flat prior" if prior is None else f"a {fit.prior} prior",
            fit=fit,
            other_fits=others,
            other_measure=self._standardised if self.kind == "difference" else None,
            prior_curve=curve,
            **self.settings,
            **words,
        )

    def _standardised(self) -> EffectSize:
        """The distance from the null in standard deviations, by the noncentral t."""
        t, area = self.t, (1 - self.settings["level"]) / 2

        def p_value(shift: float, side: int) -> float:
            return float(tails.t_above(-side * t, self.df, -side * shift))

        sd = math.hypot(1, t / math.sqrt(2 * self.df))
        interval = Interval(*(search(p_value, area, side, t, sd) / self.n**0.5 for side in (-1, 1)))
        origin = f" from {digits.typed(null)}" if (null := self.settings["null"]) else ""
        return EffectSize(f"standardised difference{origin}", t / self.n**0.5, interval)

    def _cauchy_fit(self, scale: float) -> Fit:
        given = self.t, self.df, self.n * scale**2
        posterior = self._placed(t_mixture.cauchy(*given))
        return Fit(f"Cauchy({scale:.3g})", posterior, float(jzs_log_bf(*given)))

    def _normal_fit(self, mean: float, sd: float, stretch: float) -> Fit:
        """Under a Normal prior, whose posterior has two peaks if the data are far from it."""
        rule = f"be from {1 / MAX_T:g} to {MAX_T:g} standard errors"
        check.require(1 / MAX_T <= sd / self.se <= MAX_T, "the sd of prior", sd, rule)
        gap, width = self._beyond("the mean of prior", mean), stretch * sd / self.se
        # Measure from whichever of the two centres is more probable, since floats are finest there.
        at_data, at_prior, at_null = self.flat.log_curve(np.array([0, gap, self.t]))
        on_prior = at_prior > at_data - (gap / width) ** 2 / 2
        peak, centre = (gap, 0.0) if on_prior else (0.0, -gap)
        density = with_normal_prior(self.flat.log_curve, peak, 1, centre, width)
        posterior = Shifted(density, mean, 0.0, self.se) if on_prior else self._placed(density)
        name = f"Normal({digits.typed(mean, 6)}, {digits.typed(stretch * sd, 6)})"
        return Fit(name, posterior, density.log_area - float(at_null))

    def _placed(self, shape: Distribution) -> Shifted:
        return Shifted(shape, self.origin, self.offset, self.se)

    def _beyond(self, name: str, value: float) -> float:
        """How many standard errors the estimate lies above a value."""
        t = ((self.origin - value) + self.offset) / self.se
        rule = f"be within {MAX_T:g} standard errors of the estimate"
        check.require(abs(t) <= MAX_T, name, value, rule)
        return t
