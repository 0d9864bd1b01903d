"""The mean of one set of measurements, or the difference between two, analysed both ways."""

import math
from typing import Any

from numpy.typing import ArrayLike

from bothways.compare import inputs, samples
from bothways.compare.effect import SCALE, Effect
from bothways.compare.findings import Group
from bothways.compare.report import Comparison
from bothways.compare.t_mixture import BehrensFisher, Student
from bothways.inference.normal import Normal

MISLEADS = "Outliers or biased measurements mislead both analyses."


def one_mean(
    values: ArrayLike | samples.Summary,
    *,
    minus: ArrayLike | None = None,
    null: float = 0,
    prior: Normal | None = None,
    scale: float = SCALE,
    margin: float | None = None,
    level: float = 0.95,
    alternative: str = "two-sided",
    missing: str = "refuse",
    name: str | None = None,
) -> Comparison:
    """Analyse one mean, or the mean of paired differences, both ways.

    The frequentist side is Student's t test and interval. The posterior, from a prior flat in the
    mean and in the log of the sd, has the same interval. The Bayes factor comes from a Cauchy prior
    centred on `null`, as in `t_test_log_bf`. The report also gives that prior's own posterior. See
    ``help(compare)`` for the other options.

    Parameters
    ----------
    values
        Two or more measurements that are not all equal, or a `Summary` of them.
    minus
        For paired data, the measurements to subtract: ``one_mean(after, minus=before)``.
    prior
        A `Normal` for the mean, in the units of the data. It replaces both default priors.
    scale
        The Cauchy prior gives even odds of a mean within this many standard deviations of `null`.

    Examples
    --------
    >>> from bothways import datasets
    >>> sleep = one_mean(datasets.sleep().difference)
    >>> [round(end, 3) for end in sleep.confidence_interval]
    [0.7, 2.46]
    >>> round(sleep.p_value, 4), round(sleep.bayes_factor, 2)
    (0.0028, 17.26)
    """
    data = samples.read("values", values, minus, missing)
    samples.require_scatter("values" if minus is None else "values - minus", data)
    settings, df = inputs.settings(level, alternative, null, margin), data.n - 1
    effect = Effect(data.origin, data.offset, data.se, df, data.n, Student(df), settings)
    unit, noun = ("value", "values") if minus is None else ("paired difference", "differences")
    quantity = "the mean" if minus is None else "the mean difference"
    return effect.comparison(
        inputs.scale(scale, SCALE, prior),
        prior,
        premises=[f"The {noun} are independent draws from one Normal distribution.", MISLEADS],
        data=data.describe(unit),
        quantity=quantity if name is None else inputs.text(name),
        test="t test",
        method=("t", "exactly"),
        model=f"independent, Normal {noun}",
        axis=inputs.axis(values) if minus is None else "Difference within each pair",
        **_about((noun, data)),
    )


def two_means(
    a: ArrayLike | samples.Summary,
    b: ArrayLike | samples.Summary,
    *,
    null: float = 0,
    prior: Normal | None = None,
    scale: float = SCALE,
    margin: float | None = None,
    level: float = 0.95,
    alternative: str = "two-sided",
    missing: str = "refuse",
    names: tuple[str, str] = ("a", "b"),
) -> Comparison:
    """Analyse the difference between the means of two unpaired groups, b less a, both ways.

    Each group may have its own spread. The frequentist side is Welch's t test and interval.
    The posterior (Behrens-Fisher) gives each group the flat prior of `one_mean`. The Bayes
    factor and the Cauchy priors use Welch's t and degrees of freedom, and are exactly those of
    `t_test_log_bf` if the sizes and spreads are equal. Their unit, and the standardised
    difference's, is the root of the mean of the two variances. The options are as in `one_mean`.

    `a` and `b` are two or more measurements each, or a `Summary`. At least one group must vary.

    Examples
    --------
    >>> result = two_means([4.1, 5.0, 4.6, 5.3], [5.2, 6.1, 5.8, 6.6, 5.4])
    >>> round(result.estimate, 2), round(result.p_value, 3)
    (1.07, 0.022)
    """
    first, second = samples.read("a", a, None, missing), samples.read("b", b, None, missing)
    samples.require_scatter("a or b", first, second)
    settings = inputs.settings(level, alternative, null, margin)
    name_a, name_b = inputs.names(names)

    se, df_a, df_b = math.hypot(first.se, second.se), first.n - 1, second.n - 1
    share_a, share_b = first.se / se, second.se / se
    df = 1 / (share_a**4 / df_a + share_b**4 / df_b)
    n = (math.hypot(first.sd, second.sd) / se) ** 2 / 2
    both_vary = min(share_a, share_b) > 1e-100
    flat = BehrensFisher(df_a, share_a, df_b, share_b) if both_vary else Student(df)
    gap = second.origin - first.origin, second.offset - first.offset
    return Effect(*gap, se, df, n, flat, settings).comparison(
        inputs.scale(scale, SCALE, prior),
        prior,
        premises=[
            "Values are independent, within and between the groups (they are not paired). Each "
            "group's are Normal, with its own spread.",
            MISLEADS,
            *["The Cauchy priors use Welch's approximation."] * (prior is None),
        ],
        data=f"{first.describe()} ({name_a}), and {second.describe()} ({name_b})",
        quantity=f"the difference in means ({name_b} - {name_a})",
        test="Welch's test",
        method=("Welch", "about"),
        model="independent, Normal values",
        axis=inputs.axis(a, b),
        **_about((name_a, first), (name_b, second)),
    )


def _about(*groups: tuple[str, samples.Sample]) -> dict[str, Any]:
    """What to count, say and draw of one named sample or two."""
    remarks, picture = [], []
    for name, sample in groups:
        if sample.values.size:
            where = "the rest" if len(groups) == 1 else f"the rest of {name}"
            remarks += samples.outliers(sample.centred, sample.shown, where, sample.values)
        if not sample.sd:
            remarks.append(f"There is no scatter in {name}, so its mean is taken as exact.")
        shown = sample.values[sample.shown] if sample.values.size else None
        picture.append(Group(name, sample.mean, sd=sample.sd, values=shown))
    n, dropped = sum(each.n for _, each in groups), sum(each.dropped for _, each in groups)
    return {"n": n, "dropped": dropped, "remarks": remarks, "groups": picture}
