"""Counts of successes in two groups, analysed both ways."""

import math
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from bothways._numerics import check
from bothways.compare import digits, inputs, score
from bothways.compare.beta_pair import BetaPair
from bothways.compare.findings import STRETCHES, EffectSize, Fit, Group
from bothways.compare.fisher import fisher_p_value
from bothways.compare.log_odds import LogOddsModel, Table
from bothways.compare.posteriors import Chance
from bothways.compare.report import Comparison
from bothways.inference.beta import Beta
from bothways.inference.intervals import difference_interval


def two_proportions(
    successes_a: ArrayLike,
    trials_a: ArrayLike,
    successes_b: ArrayLike | None = None,
    trials_b: ArrayLike | None = None,
    *,
    measure: str = "difference",
    prior: Beta | None = None,
    scale: float = 1,
    margin: float | None = None,
    level: float = 0.95,
    alternative: str = "two-sided",
    missing: str = "refuse",
    names: tuple[str, str] = ("a", "b"),
) -> Comparison:
    """Analyse the difference between two proportions, b less a, or their ratio, both ways.

    The frequentist side is Fisher's exact test, with Newcombe's interval for a difference or
    Koopman's for a ratio. The posterior gives each proportion a flat prior. The Bayes factor weighs
    a Normal prior on the log odds ratio, which suits rare events too, against one shared proportion
    with a flat prior. See ``help(compare)`` for the other options.

    Parameters
    ----------
    successes_a, trials_a, successes_b, trials_b
        Four counts, up to 10**12, or just two lists of outcomes, each 0 or 1 (False or True).
    measure : {"difference", "ratio"}
        The ratio is b over a, and needs a success in at least one group.
    prior
        A Beta from which each proportion is drawn independently. It replaces both default
        priors, and under the null the shared proportion is drawn from it too.
    scale
        The standard deviation of the prior on the log odds ratio.
    margin
        The distance that is too small to matter, below 1: from 0 for a difference, and from 1
        for a ratio. `equivalence_p_value` comes from two score tests (Farrington and Manning's).

    Examples
    --------
    Deaths without and with streptomycin:

    >>> trial = two_proportions(14, 52, 4, 55, names=("bed rest", "streptomycin"))
    >>> round(trial.estimate, 4), round(trial.p_value, 4)
    (-0.1965, 0.009)
    >>> round(trial.prob_below, 4)
    0.9965
    >>> round(two_proportions(14, 52, 4, 55, measure="ratio").estimate, 2)
    0.27
    """
    if successes_b is None and trials_b is None and not np.isscalar(successes_a):
        ka, na, gaps_a = inputs.counts(successes_a, None, missing, "_a")
        kb, nb, gaps_b = inputs.counts(trials_a, None, missing, "_b")
    elif all(x is not None for x in (trials_a, successes_b, trials_b)):
        ka, na, gaps_a = inputs.counts(successes_a, trials_a, missing, "_a")
        kb, nb, gaps_b = inputs.counts(successes_b, trials_b, missing, "_b")
    else:
        got = f"successes_b={successes_b!r} and trials_b={trials_b!r}"
        raise ValueError(f"give four counts, or just two lists of outcomes; got {got}")
    ratio = check.choice("measure", measure, ("difference", "ratio")) == "ratio"
    if margin is not None:
        rule = "be below 1, since it is a distance from 1: 0.2 stands for ratios from 0.8 to 1.2"
        check.require(not ratio or check.number("margin", margin) < 1, "margin", margin, rule)
        margin = check.fraction("margin", margin)
    settings, (a, b) = inputs.settings(level, alternative, int(ratio), margin), inputs.names(names)
    table, scale = Table(ka, na, kb, nb), inputs.scale(scale, 1, prior)
    measured = _measure(table, ratio, settings["level"])
    if measured is None:
        raise ValueError("measure='ratio' needs a success in at least one group, got none")

    shapes = Chance(1, 1) if prior is None else inputs.shapes(prior)
    if prior is None:
        fit = Fit(shapes.name, _posterior(table, ratio, shapes))
        others = [partial(_log_odds_fit, table, ratio, k * scale) for k in STRETCHES]
        factor_prior = f"a Normal(0, {scale:.3g}) prior on the log odds ratio"
        priors = (
            "A Log OR prior is Normal on the log odds ratio, with the given standard deviation. "
            "The mean of the two log odds is logistic, so the null is one shared chance with a "
            f"flat prior. The row's interval is for the {measure} of proportions, not of odds."
        )
    else:
        fit = _beta_fit(table, ratio, shapes)
        others = [partial(_beta_fit, table, ratio, x) for x in shapes.rivals(sceptic=Chance(2, 2))]
        factor_prior = f"independent {fit.prior} priors"
        priors = (
            "The Bayes factor weighs two unrelated chances against one shared chance, all drawn "
            "from the prior. If you expect only a small difference, that flatters the null."
        )
    counted = f"{ka:,} of {na:,}", f"{kb:,} of {nb:,}"
    kind, sign = ("ratio of", "/") if ratio else ("difference in", "-")
    return Comparison(
        estimate=measured.estimate,
        confidence_interval=measured.confidence_interval,
        p_value=fisher_p_value(*table, alternative),
        equivalence_p_value=margin and score.equivalence_p_value(table, ratio, margin),
        log_bayes_factor=(fit if prior else LogOddsModel(table, scale)).log_bayes_factor,
        n=na + nb,
        dropped=gaps_a + gaps_b,
        limits=digits.RATIO if ratio else (-1, 1),
        data=f"{counted[0]} ({a}), and {counted[1]} ({b})",
        quantity=f"the {kind} proportions ({b} {sign} {a})",
        test="Fisher's exact test",
        method=("Koopman" if ratio else "Newcombe", "about"),
        prior=f"{fit.prior} priors",
        factor_prior=factor_prior,
        model="independent trials, not pairs",
        premises=[
            "Trials are independent, within and between the groups (they are not paired), and "
            "each group has one chance of success.",
            "Fisher's test compares the data only with others that have the same total of "
            "successes. The design need not have fixed that total.",
            f"A Beta prior is for each group's chance, independently. {priors}",
        ],
        fit=fit,
        other_fits=others,
        other_measure=partial(_measure, table, not ratio, settings["level"]),
        prior_curve=BetaPair(shapes, shapes, ratio),
        groups=[Group(a, ka / na, counted[0]), Group(b, kb / nb, counted[1])],
        axis="Share of successes",
        **settings,
    )


def _measure(table: Table, ratio: bool, level: float) -> EffectSize | None:
    """The difference or the ratio, unless that is 0 over 0."""
    ka, na, kb, nb = table
    if not ratio:
        difference = (kb * na - ka * nb) / (na * nb)
        return EffectSize("difference", difference, difference_interval(*table, level))
    estimate = kb * na / (ka * nb) if ka else math.inf
    return EffectSize("ratio", estimate, score.ratio_interval(table, level)) if ka + kb else None


def _posterior(table: Table, ratio: bool, prior: Chance) -> BetaPair:
    return BetaPair(prior.update(*table[:2]), prior.update(*table[2:]), ratio)


def _beta_fit(table: Table, ratio: bool, prior: Chance) -> Fit:
    apart, shared = table.log_evidence(Beta(*prior))
    return Fit(prior.name, _posterior(table, ratio, prior), float(apart - shared))


def _log_odds_fit(table: Table, ratio: bool, scale: float) -> Fit:
    model = LogOddsModel(table, scale)
    return Fit(f"Log OR, sd {scale:.3g}", model.posterior(ratio), model.log_bayes_factor)
