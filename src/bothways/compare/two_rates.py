"""Counts of events in time or space, analysed both ways."""

import math
from functools import partial

import numpy as np

from bothways._numerics import check, kernel
from bothways._numerics.arrays import Array, Interval
from bothways.compare import digits, inputs
from bothways.compare.findings import STRETCHES, Fit, Group
from bothways.compare.posteriors import Odds, Ratio, with_normal_prior
from bothways.compare.report import Comparison
from bothways.inference.p_values import binomial_p_value


def two_rates(
    events_a: float,
    exposure_a: float,
    events_b: float,
    exposure_b: float,
    *,
    scale: float = 1,
    level: float = 0.95,
    alternative: str = "two-sided",
    names: tuple[str, str] = ("a", "b"),
) -> Comparison:
    """Analyse the ratio of two rates, b over a, both ways.

    Given the total of two Poisson counts, b's share is binomial. The frequentist side is the exact
    test of that share, and its Clopper-Pearson interval as a ratio. The posterior gives each rate
    Jeffreys' prior. The Bayes factor weighs a Normal prior on the log ratio, with standard
    deviation `scale`, against equal rates, given the total.

    The events total from 1 to 10**12. Each exposure is the time or space in which they were
    counted, such as person-years, from 1e-50 to 1e50. Any unit will do, if it is the same for both.
    See ``help(compare)`` for the other options.

    Examples
    --------
    >>> result = two_rates(15, 19017, 41, 28010)
    >>> round(result.estimate, 2), round(result.p_value, 3)
    (1.86, 0.041)
    """
    ka, kb = check.whole("events_a", events_a), check.whole("events_b", events_b)
    check.count("events_a + events_b", ka + kb, least=1)
    ta = check.number("exposure_a", exposure_a, 1e-50, 1e50)
    tb = check.number("exposure_b", exposure_b, 1e-50, 1e50)
    settings, scale = inputs.settings(level, alternative, 1), inputs.scale(scale)
    (a, b), unit, tail = inputs.names(names), ta / tb, (1 - settings["level"]) / 2
    low = Odds(kb, ka + 1, unit).cut(tail, -1) if kb else 0.0
    high = Odds(kb + 1, ka, unit).cut(tail, 1) if ka else math.inf

    # Test the share of the smaller exposure, since floats are finest near 0.
    k, time, side = (kb, tb, alternative) if tb <= ta else (ka, ta, check.MIRRORED[alternative])
    counted = _counted(ka, ta), _counted(kb, tb)
    return Comparison(
        estimate=unit * kb / ka if ka else math.inf,
        confidence_interval=Interval(low, high),
        p_value=float(binomial_p_value(k, ka + kb, time / (ta + tb), side)),
        log_bayes_factor=_fit(ka, kb, unit, scale).log_bayes_factor,
        n=ka + kb,
        limits=digits.RATIO,
        data=f"{counted[0]} units of exposure ({a}), and {counted[1]} ({b})",
        quantity=f"the ratio of rates ({b} / {a})",
        test="exact test given the total",
        method=("Clopper-Pearson", "at least"),
        prior="Jeffreys priors",
        factor_prior=f"a Normal(0, {scale:.3g}) prior on the log ratio",
        model="independent events at steady rates",
        premises=[
            "Each count is Poisson: events come independently, at a steady rate. Events that "
            "come in clusters make both analyses too sure.",
            "Jeffreys' prior for each rate is improper, and so has no Bayes factor. The plot shows "
            "its form when the total is given. A Log ratio prior is Normal, with the given "
            "standard deviation, and also takes the total as given.",
        ],
        fit=Fit("Jeffreys", Odds(kb + 0.5, ka + 0.5, unit)),
        other_fits=[partial(_fit, ka, kb, unit, each * scale) for each in STRETCHES],
        prior_curve=Odds(0.5, 0.5, unit),
        groups=[Group(a, ka / ta, counted[0]), Group(b, kb / tb, counted[1])],
        axis="Events per unit of exposure",
        **settings,
    )


def _counted(k: int, time: float) -> str:
    return f"{k:,} event{'s' * (k != 1)} in {time:,.{'0f' if 1e7 <= time < 1e12 else '7g'}}"


def _fit(ka: int, kb: int, unit: float, scale: float) -> Fit:
    """Under a Normal prior on the log of the ratio."""
    log_odds, width = math.log((kb + 0.5) / (ka + 0.5)), (1 / (ka + 0.5) + 1 / (kb + 0.5)) ** 0.5
    curve, peak = partial(_log_likelihood, ka, kb, log_odds), log_odds + math.log(unit)
    density = with_normal_prior(curve, peak, 2 * width, 0, scale)
    log_bf = density.log_area - float(curve(np.array(-peak)))
    return Fit(f"Log ratio, sd {scale:.3g}", Ratio(density), log_bf)


def _log_likelihood(ka: int, kb: int, log_odds: float, step: Array) -> Array:
    return -kernel.log_drop(float(kb), float(ka), log_odds + step)
