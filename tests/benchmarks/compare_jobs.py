"""Time `bothways.compare` beside the same analysis assembled from other libraries."""

import subprocess
import sys
import time
import warnings
from functools import partial

import numpy as np
import pandas as pd
import pingouin
from scipy import special, stats
from statsmodels.stats.power import TTestIndPower
from timing import best_times, markdown_table

from bothways import compare, plan

DRAWS = 100_000
SIMULATED = 200  # the time of this many tests is scaled up to that of the whole simulation


def scipy_one_proportion(outcomes):
    k, n = int(outcomes.sum()), outcomes.size
    test = stats.binomtest(k, n)
    answers = [test.pvalue, test.proportion_ci()]
    for shape in 1, 0.5, 5:
        a, b = shape + k, shape + n - k
        log_bf = special.betaln(a, b) - special.betaln(shape, shape) + n * np.log(2)
        answers += [stats.beta.interval(0.95, a, b), stats.beta.sf(0.5, a, b), log_bf]
    return answers


def scipy_two_proportions(first, second):
    table = np.array([[x.sum(), x.size - x.sum()] for x in (first, second)])
    answers, rng = [stats.fisher_exact(table).pvalue], np.random.default_rng(0)
    for shape in 1, 0.5, 2:
        a, b = (rng.beta(*(row + shape), DRAWS) for row in table)
        answers += [np.quantile(b - a, [0.025, 0.975]), np.mean(b > a)]
    return answers


def seconds_to_import(*modules, rounds=3):
    """The least time that each import takes in a fresh interpreter, start-up included."""
    best = dict.fromkeys(modules, float("inf"))
    for module in modules * rounds:
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", f"import {module}"], check=True)
        best[module] = min(best[module], time.perf_counter() - start)
    return best


def simulated_power(a, b, n):
    tables = np.random.default_rng(0).binomial(n, [a, b], (SIMULATED, 2))
    return np.mean([stats.fisher_exact([k, n - k]).pvalue <= 0.05 for k in tables])


def row(job, ours, beside, theirs):
    ratio = theirs / ours
    times = f"{ratio:,.{int(ratio < 100)}f}"
    return [job, f"{ours * 1e3:,.2f}", beside, f"{theirs * 1e3:,.2f}", times]


def plans():
    def size():
        return plan.two_means(0.3, sd=1).size(0.8)

    def solved():
        return TTestIndPower().solve_power(0.3, alpha=0.05, power=0.8)

    def power():
        return plan.two_proportions(0.2, 0.25).power(1000)

    assert size() == np.ceil(solved())
    ours, theirs = best_times(size, solved)
    yield row("`size` of a plan for two means", ours, "statsmodels' `solve_power`", theirs)
    ours, theirs = best_times(power, partial(simulated_power, 0.2, 0.25, 1000))
    runs = power() * (1 - power()) / 0.001**2
    beside = f"simulating scipy's Fisher test to `1e-3`, scaled up from {SIMULATED} runs"
    job = "`power` for two proportions, 1,000 a group"
    yield row(job, ours, beside, theirs * runs / SIMULATED)
    (ours,) = best_times(lambda: plan.two_proportions(0.02, 0.021).size(0.8))
    yield ["`plan.two_proportions(0.02, 0.021).size`", f"{ours * 1e3:,.2f}", "", "", ""]


def analyses(size):
    """Each analysis beside pingouin's nearest, and for proportions beside a script as well."""
    rng = np.random.default_rng(0)
    (a, b), (x, y) = rng.integers(0, 2, (2, size)), rng.normal(size=(2, size))
    k = int(a.sum()), int(b.sum())
    frame = pd.DataFrame({"group": np.repeat([0, 1], size), "outcome": np.append(a, b)})
    rivals = [
        (compare.one_proportion, [a], "scipy.stats, three priors", scipy_one_proportion),
        (compare.two_proportions, [a, b], f"scipy.stats, {DRAWS:,} draws", scipy_two_proportions),
        (
            compare.two_proportions,
            [a, b],
            "pingouin's `chi2_independence`",
            lambda *_: pingouin.chi2_independence(frame, "group", "outcome"),
        ),
        (compare.one_mean, [x], "pingouin's `ttest`", partial(pingouin.ttest, y=0)),
        (compare.two_means, [x, y], "pingouin's `ttest`", partial(pingouin.ttest, correction=True)),
        (compare.slope, [x, y], "pingouin's `linear_regression`", pingouin.linear_regression),
        (compare.correlation, [x, y], "pingouin's `corr`", pingouin.corr),
        (
            compare.two_rates,
            [k[0], 1.0, k[1], 1.0],
            "scipy's `binomtest` and its interval",
            lambda *_: stats.binomtest(k[1], sum(k)).proportion_ci(),
        ),
    ]
    for analyse, data, beside, rival in rivals:
        ours, theirs, printed = best_times(
            partial(analyse, *data),
            partial(rival, *data),
            lambda analyse=analyse, data=data: str(analyse(*data)),
        )
        job = f"`{analyse.__name__}`, n = {size:,}"
        yield [*row(job, ours, beside, theirs), f"{printed * 1e3:,.1f}"]


def main():
    warnings.filterwarnings("ignore", module="pingouin")  # of small counts
    header = ["Job", "ms", "Beside", "ms", "Times as fast"]
    imports = seconds_to_import("bothways", "bothways.compare", "scipy.stats")
    rows = [
        row(f"`import {module}`", imports[module], "`import scipy.stats`", imports["scipy.stats"])
        for module in ("bothways", "bothways.compare")
    ]
    print(markdown_table(header, [*rows, *plans()]), end="\n\n")
    # The other priors and the effect size are worked out only when they are read or printed.
    print(markdown_table([*header, "ms with the report"], [*analyses(10), *analyses(10**6)]))


if __name__ == "__main__":
    main()
