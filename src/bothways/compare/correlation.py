"""Pearson's correlation, analysed both ways."""

import math
from functools import partial

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from bothways._numerics import check, quadrature
from bothways._numerics.arrays import Array, Interval
from bothways.compare import inputs
from bothways.compare.findings import Fit
from bothways.compare.least_squares import Line
from bothways.compare.posteriors import Bounded, Chance, Shifted
from bothways.compare.report import Comparison
from bothways.compare.t_mixture import Student


def correlation(
    x: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    r: float | None = None,
    n: int | None = None,
    level: float = 0.95,
    alternative: str = "two-sided",
    missing: str = "refuse",
    names: tuple[str, str] = ("x", "y"),
) -> Comparison:
    """Analyse Pearson's correlation both ways.

    The frequentist side is the t test of no correlation, and the interval from Fisher's z. On
    the Bayesian side, a prior that is uniform from -1 to 1 meets the exact likelihood of r. It
    gives the posterior, and is also the Bayes factor's alternative. The options are as in `slope`.

    Give three or more pairs, not all on one line, or else just their `r` and their number, `n`.

    Examples
    --------
    >>> result = correlation(r=0.3, n=50)
    >>> round(result.p_value, 3), round(result.bayes_factor, 2)
    (0.034, 1.56)
    """
    settings, names, line = inputs.settings(level, alternative, 0), inputs.names(names), None
    if x is not None and y is not None and r is None and n is None:
        line = Line(x, y, missing, names)
        # Coming from the residuals, z keeps its digits however near r is to 1.
        n, z = line.n, math.asinh(line.t / math.sqrt(line.n - 2))
        r = math.tanh(z)
    elif x is None and y is None and r is not None and n is not None:
        r, n = check.number("r", r, -1, 1), check.whole("n", n, least=3)
        check.require(abs(r) < 1, "r", r, "be strictly between -1 and 1")
        z = math.atanh(r)
    else:
        given = [name for name, v in {"x": x, "y": y, "r": r, "n": n}.items() if v is not None]
        raise ValueError(f"give either x and y, or r and n; got {', '.join(given) or 'none'}")

    t, fit = math.sinh(z) * math.sqrt(n - 2), _fit(z, n, 1)
    reach = -special.ndtri((1 - settings["level"]) / 2) / math.sqrt(n - 3) if n > 3 else math.inf
    return Comparison(
        estimate=r,
        confidence_interval=Interval(math.tanh(z - reach), math.tanh(z + reach)),
        p_value=Student(n - 2).p_value(t, alternative),
        log_bayes_factor=fit.log_bayes_factor,
        n=n,
        dropped=line.dropped if line else 0,
        limits=(-1, 1),
        data=f"{n:,} pairs",
        quantity=f"the correlation of {names[0]} and {names[1]}",
        test="t test",
        statistic=Student(n - 2).statistic(t),
        method=("Fisher's z", "about"),
        prior="a uniform prior",
        model="independent, Normal pairs",
        premises=[
            "The pairs are independent draws from one bivariate Normal distribution, so neither "
            "measurement was chosen by design. Correlation does not show that either is a cause.",
            "The uniform prior runs from -1 to 1. Each Beta prior is stretched over that range, "
            "and expects a weaker correlation.",
        ],
        remarks=line.remarks if line else (),
        fit=fit,
        other_fits=[partial(_fit, z, n, shape) for shape in (3, 10)],
        prior_curve=Shifted(Chance(1, 1), -1, 0, 2),
        cloud=line.cloud if line else None,
        **settings,
    )


def _fit(z: float, n: int, shape: float) -> Fit:
    """Under a Beta(shape, shape) prior, stretched to run from -1 to 1."""
    log_curve, width = partial(_log_joint, z, n, shape), (n + 2 * shape) ** -0.5
    edges = quadrature.edges_around(z, width, min(z, 0) - 40 * width, max(z, 0) + 40 * width)
    density = quadrature.Density(log_curve, edges)
    log_bf = density.log_area - special.betaln(0.5, shape) - log_curve(np.zeros(1))[0]
    label = "Uniform" if shape == 1 else f"Beta({shape}, {shape})"
    return Fit(label, Bounded(density), float(log_bf))


def _log_joint(z: float, n: int, shape: float, true_z: Array) -> Array:
    """Hotelling's form of the likelihood of r, times the prior, against the inverse tanh."""
    x = (1 + math.tanh(z) * np.tanh(true_z)) / 2
    if n < 30:
        series = special.hyp2f1(0.5, 0.5, n - 0.5, x)
    else:  # scipy's overflows for a large n near x = 1, where a few terms are plenty
        k = np.arange(30 if n < 300 else 8)
        terms = np.cumprod((k + 0.5) ** 2 / ((k + n - 0.5) * (k + 1)))
        series = 1 + x * np.polyval(terms[::-1], x)
    drop = (n - 1.5) * _log_cosh(true_z - z) + (2 * shape + 0.5) * _log_cosh(true_z)
    return np.asarray(np.log(series) - drop)


def _log_cosh(x: Array) -> Array:
    return np.asarray(np.log1p(2 * np.sinh(x / 2) ** 2))
