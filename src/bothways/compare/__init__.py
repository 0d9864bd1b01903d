"""Both analyses of your own data, side by side.

Each function returns a `Comparison`. Print it for a report, leave it as the last line of
a notebook cell for a table, call its ``plot()``, or read its fields. Two groups are always
b less a, or b over a.

These options mean the same wherever they appear.

null
    The value to test.
margin
    The distance from the null that is too small to matter, for `equivalence_p_value`.
scale
    The width of the Bayes factor's default prior, from 0.001 to 1,000. Its unit varies.
level
    The level of both intervals, 0.5 or more. The test is at the level ``1 - level``.
alternative : "two-sided", "greater" or "less"
    "greater" means that the quantity is above the null. This changes the p-value only: the
    intervals and the Bayes factor stay two-sided. Choose it before you see the data.
missing : "refuse" or "drop"
    What to do about NaN, None, a masked value or a word such as "n/a". "drop" leaves out the
    value or its whole pair, and reports how many. Text with a digit in it is refused.
name, names
    What the report calls the quantity, or a and b, or x and y.
"""

from bothways.compare.correlation import correlation
from bothways.compare.findings import EffectSize, PriorResult
from bothways.compare.means import one_mean, two_means
from bothways.compare.one_proportion import one_proportion
from bothways.compare.report import Comparison
from bothways.compare.samples import Summary
from bothways.compare.slope import slope
from bothways.compare.two_proportions import two_proportions
from bothways.compare.two_rates import two_rates

__all__ = ["Comparison", "EffectSize", "PriorResult", "Summary", "correlation", "slope"]
__all__ += ["one_mean", "one_proportion", "two_means", "two_proportions", "two_rates"]
