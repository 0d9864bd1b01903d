"""Bayes factors of an alternative over a point null, as natural logs so that none overflows."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from bothways._numerics import check, kernel, tails
from bothways._numerics.arrays import Array, Reals, in_blocks, plain
from bothways.inference.beta import Beta

FLAT = Beta(1, 1)


def binomial_log_bf(
    successes: ArrayLike, trials: ArrayLike, null: ArrayLike = 0.5, prior: Beta = FLAT
) -> Reals:
    """The log Bayes factor for a proportion drawn from `prior`, over one equal to `null`.

    Positive values favour the alternative. Data that the null rules out give infinity.

    Examples
    --------
    >>> from math import exp
    >>> round(exp(binomial_log_bf(9, 12)), 3)
    1.432
    """
    check.instance("prior", prior, Beta)
    check.paired(successes=successes, trials=trials, null=null, prior=prior.a)
    (k, n), p = check.counts(successes, trials), check.probability("null", null)
    return plain(kernel.log_drop(k, n - k, special.logit(p)) - log_occam(k, n, prior))


def log_occam(k: Array, n: Array, prior: Beta) -> Array:
    """The log of the best likelihood over the average likelihood under `prior`."""
    # At any p, evidence = likelihood * prior / posterior. No term is large at the posterior's peak.
    a, b = prior.a + k, prior.b + (n - k)
    peak = np.log(a) - np.log(b)
    gain = kernel.log_density(a, b, peak) - kernel.log_density(prior.a, prior.b, peak)
    return np.asarray(gain + kernel.log_drop(k, n - k, peak))


def normal_log_bf(z: ArrayLike, n: ArrayLike, prior_sd: ArrayLike = 1) -> Reals:
    """The log Bayes factor for a Normal effect over no effect, when sigma is known.

    `z` is the mean of `n` measurements divided by its standard error. `prior_sd` is the standard
    deviation of the effect under the alternative, in units of sigma.

    Examples
    --------
    A result just significant at 5% can favour the null:

    >>> round(normal_log_bf(1.96, 50), 4)
    -0.0828
    """
    check.paired(z=z, n=n, prior_sd=prior_sd)
    z, n = check.within("z", z, -1e100, 1e100), check.count("n", n, least=1)
    prior_sd = check.within("prior_sd", prior_sd, 1e-100, 1e100)
    extra = n * prior_sd**2  # z has variance 1 under the null, and 1 + extra otherwise
    return plain((z**2 * (extra / (1 + extra)) - np.log1p(extra)) / 2)


def t_test_log_bf(
    t: ArrayLike,
    n1: ArrayLike,
    n2: ArrayLike | None = None,
    scale: ArrayLike = 2**-0.5,
    alternative: str = "two-sided",
) -> Reals:
    """The log of the Jeffreys-Zellner-Siow (JZS) Bayes factor for a t statistic.

    Parameters
    ----------
    t
        The one-sample or paired t statistic, or the two-sample one with pooled variance.
    n1, n2
        The sample sizes. Leave out `n2` for one sample or for pairs.
    scale
        The scale of the Cauchy prior on the effect, in standard deviations.
    alternative : {"two-sided", "greater", "less"}
        A one-sided alternative keeps only the positive or the negative half of the prior.

    References
    ----------
    Rouder, Speckman, Sun, Morey and Iverson (2009), "Bayesian t tests for accepting and rejecting
    the null hypothesis", *Psychonomic Bulletin & Review* 16, 225–237.

    Examples
    --------
    >>> from math import exp
    >>> round(exp(t_test_log_bf(4.0621, 10)), 2)
    17.26
    """
    check.paired(t=t, n1=n1, n2=n2, scale=scale)
    t, scale = check.within("t", t, -1e100, 1e100), check.within("scale", scale, 1e-20, 1e20)
    check.choice("alternative", alternative, check.ALTERNATIVES)
    if n2 is None:
        n = check.count("n1", n1, least=2)
        df = n - 1
    else:
        n1, n2 = check.count("n1", n1, least=1), check.count("n2", n2, least=1)
        check.require(n1 + n2 > 2, "n1 + n2", n1 + n2, "be at least 3")
        n, df = n1 * n2 / (n1 + n2), n1 + n2 - 2
    return plain(jzs_log_bf(-t if alternative == "less" else t, df, n * scale**2, alternative))


def jzs_log_bf(t: Reals, df: Reals, spread: Reals, alternative: str = "two-sided") -> Array:
    """`t_test_log_bf` for any design: `spread` is the square of the scale, in standard errors."""

    def total(t: Array, df: Array, spread: Array) -> Array:
        _, terms = jzs_terms(t, df, spread, one_sided=alternative != "two-sided")
        top = terms.max(axis=1)
        return np.asarray(top + np.log(np.exp(terms - top[:, None]).sum(axis=1)))

    return in_blocks(total, t, df, spread)


def jzs_terms(t: Reals, df: Reals, spread: Reals, one_sided: bool = False) -> tuple[Array, Array]:
    """A Cauchy prior is a Normal prior whose variance g, in squared standard errors, is uncertain.

    This gives a grid of g, and the log of the part of the Bayes factor that comes from each.
    """
    # Against log g every bend in the integrand is about 1 wide, so the trapezium rule with steps
    # of a third is good to ten digits.
    start, end = np.log(spread) - 5, np.log(1 + spread + t**2) + 25
    points = int(3 * (end - start).max()) + 1
    step = (end - start) / points
    log_g = start + step * np.arange(points)
    g = np.exp(log_g)
    log_weight = np.log(step) + (np.log(spread / (2 * np.pi)) - log_g - spread / g) / 2

    odds, power = t**2 / (df + (df + t**2) / g), (df + 1) / 2
    log_fit = _log_fit_positive(t, odds, power) if one_sided else power * np.log1p(odds)
    return g, log_weight + log_fit - np.log1p(g) / 2


def _log_fit_positive(t: Reals, odds: Array, power: Reals) -> Array:
    """The log of (1 + odds)^power, times twice the posterior probability of a positive effect."""
    log_fit = power * np.log1p(odds)
    with np.errstate(divide="ignore"):
        both = tails.below_log_odds(power, 0.5, -np.log(odds))  # both tails of a t distribution
        direct = log_fit + np.log(np.where(t > 0, 2 - both, both))
    # Far against the data, a huge fit meets a tail that underflows. Their product is the mean of
    # a nearly constant function of an exponential variable, which three Laguerre points find.
    nodes, weights = special.roots_laguerre(3)
    heights = [np.sqrt((1 + odds) / (odds - np.expm1(-node / power))) for node in nodes]
    mean = np.average(heights, axis=0, weights=weights)
    log_beta = np.log(np.pi) / 2 - np.log(special.poch(power, 0.5))
    far = (t < 0) & (log_fit > 300)
    return np.asarray(np.where(far, np.log(mean / power) - log_beta, direct))


def max_bayes_factor(p_value: ArrayLike) -> Reals:
    """The most that a p-value can favour the alternative: 1 / (-e p ln p), not as a log.

    The bound holds over alternatives under which p has a Beta(a, 1) density with a at most 1.
    It is 1 from p = 1/e upwards, and infinite at p = 0.

    References
    ----------
    Sellke, Bayarri and Berger (2001), "Calibration of p values for testing precise null
    hypotheses", *The American Statistician* 55, 62–71.

    Examples
    --------
    >>> round(max_bayes_factor(0.05), 2)
    2.46
    """
    p = check.probability("p_value", p_value)
    with np.errstate(divide="ignore", over="ignore"):
        return plain(np.where(p < 1 / np.e, 1 / (np.e * special.entr(p)), 1))
