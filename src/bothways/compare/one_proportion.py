"""A count of successes, analysed both ways."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from bothways._numerics import check
from bothways.compare import inputs
from bothways.compare.findings import Fit, Group
from bothways.compare.posteriors import Chance
from bothways.compare.report import Comparison
from bothways.inference.bayes_factors import FLAT, binomial_log_bf
from bothways.inference.beta import Beta
from bothways.inference.intervals import proportion_interval
from bothways.inference.p_values import binomial_p_value


def one_proportion(
    successes: ArrayLike,
    trials: ArrayLike | None = None,
    *,
    null: float = 0.5,
    prior: Beta = FLAT,
    level: float = 0.95,
    alternative: str = "two-sided",
    missing: str = "refuse",
    name: str = "the chance of success",
) -> Comparison:
    """Analyse one proportion both ways.

    The frequentist side is the exact binomial test and the Clopper-Pearson interval. On the
    Bayesian side, `prior` gives the posterior, and is also the Bayes factor's alternative to a
    proportion of exactly `null`. See ``help(compare)`` for the other options.

    Give two counts, up to 10**12. Or leave out `trials`, and give a list of outcomes, each 0 or 1
    (False or True). The shapes of `prior` are from 0.001 to 10**12.

    Examples
    --------
    >>> coin = one_proportion(9, 12, alternative="greater")
    >>> round(coin.p_value, 4)
    0.073
    >>> round(coin.posterior_mean, 4), round(coin.prob_above, 4)
    (0.7143, 0.9539)
    >>> one_proportion([1, 0, 1, 1]).estimate
    0.75
    """
    if trials is None and np.isscalar(successes):
        raise ValueError(f"trials must be given with a count of successes, got only {successes!r}")
    k, n, dropped = inputs.counts(successes, trials, missing)
    null = check.fraction("null", null)
    settings, shapes = inputs.settings(level, alternative, null), inputs.shapes(prior)
    fit = _fit(k, n, null, shapes)
    # The sceptic's prior peaks at the null, and is as firm as eight trials added to a flat one.
    rivals = shapes.rivals(sceptic=Chance(1 + 8 * null, 9 - 8 * null))
    return Comparison(
        estimate=k / n,
        confidence_interval=proportion_interval(k, n, level, "clopper-pearson"),
        p_value=float(binomial_p_value(k, n, null, alternative)),
        log_bayes_factor=fit.log_bayes_factor,
        n=n,
        dropped=dropped,
        limits=(0, 1),
        data=f"successes in {k:,} of {n:,} trials",
        quantity=inputs.text(name),
        test="exact binomial test",
        method=("Clopper-Pearson", "at least"),
        prior=f"a {fit.prior} prior",
        model="independent trials, all alike",
        premises=["Trials are independent, and all have the same chance of success."],
        fit=fit,
        other_fits=[partial(_fit, k, n, null, each) for each in rivals],
        prior_curve=shapes,
        groups=[Group("data", k / n, f"{k:,} of {n:,}")],
        axis="Share of successes",
        **settings,
    )


def _fit(k: int, n: int, null: float, prior: Chance) -> Fit:
    return Fit(prior.name, prior.update(k, n), float(binomial_log_bf(k, n, null, Beta(*prior))))
