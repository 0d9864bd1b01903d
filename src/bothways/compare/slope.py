"""The slope of a straight line, analysed both ways."""

from numpy.typing import ArrayLike

from bothways._numerics import check
from bothways.compare import digits, inputs
from bothways.compare.effect import Effect
from bothways.compare.least_squares import Line
from bothways.compare.report import Comparison
from bothways.compare.t_mixture import Student


def slope(
    x: ArrayLike,
    y: ArrayLike,
    *,
    null: float = 0,
    scale: float = 2**0.5 / 4,
    margin: float | None = None,
    level: float = 0.95,
    alternative: str = "two-sided",
    missing: str = "refuse",
    names: tuple[str, str] = ("x", "y"),
) -> Comparison:
    """Analyse the slope of the straight line that predicts y from x, both ways.

    The frequentist side is least squares, with its t test and interval. The posterior from a
    flat prior has the same interval. The Bayes factor is Zellner and Siow's, from a Cauchy prior
    centred on `null`. See ``help(compare)`` for the other options.

    Give three or more pairs, not all on one line. The Cauchy prior gives about even odds that one
    sd of x moves y, beyond what `null` says, by less than `scale` times the scatter about the line.

    Examples
    --------
    >>> line = slope([1, 2, 3, 4, 5], [2.1, 1.4, 3.3, 2.2, 2.9])
    >>> round(line.estimate, 2), round(line.intercept, 2), round(line.p_value, 3)
    (0.24, 1.66, 0.377)
    """
    settings = inputs.settings(level, alternative, null, margin)
    name_x, name_y = inputs.names(names)
    line = Line(x, y, missing, (name_x, name_y))
    n, (mean_x, mean_y, sd_x) = line.n, line.centre
    check.within("the slope's standard error", line.se, 1 / inputs.LARGEST, inputs.LARGEST)
    effect = Effect(line.slope, 0.0, line.se, n - 2, n, Student(n - 2), settings, "slope")
    intercept, scatter = mean_y - line.slope * mean_x, line.se * sd_x * n**0.5
    return effect.comparison(
        inputs.scale(scale),
        None,
        intercept=intercept,
        n=n,
        dropped=line.dropped,
        data=f"{n:,} pairs. The line has intercept {digits.typed(intercept, 5)}, and the scatter "
        f"about it has sd {digits.measurement(scatter, scatter)}",
        quantity=f"the slope of {name_y} on {name_x}",
        test="t test",
        method=("t", "exactly"),
        model="a straight line with even, independent, Normal scatter",
        premises=[
            f"The mean of {name_y} is a straight line in {name_x}. The scatter about it is "
            "independent and Normal, with one spread all along. The intercept's prior is flat.",
            f"Unless {name_x} was set at random, a slope does not show that it causes {name_y}.",
        ],
        remarks=line.remarks,
        cloud=line.cloud._replace(line=line.centre),
    )
