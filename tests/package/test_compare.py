"""The numbers in a comparison, against scipy, mpmath and direct integration."""

import itertools
import math
import subprocess
import sys

import mpmath as mp
import numpy as np
import pytest
from pytest import approx
from scipy import integrate, special, stats

from bothways import Beta, compare, datasets
from bothways.compare.beta_pair import BetaPair
from bothways.compare.fisher import fisher_p_value
from bothways.compare.posteriors import Chance, central

ALTERNATIVES = ["two-sided", "greater", "less"]
SLEEP = datasets.sleep().difference
A, B = np.array([4.1, 5.0, 4.6, 5.3]), np.array([5.2, 6.9, 5.8, 7.6, 5.4, 4.9])


def test_the_coin():
    coin = compare.one_proportion(9, 12)
    assert coin.confidence_interval == approx(tuple(stats.binomtest(9, 12).proportion_ci()))
    assert coin.credible_interval == approx(stats.beta.interval(0.95, 10, 4))
    assert (coin.estimate, coin.p_value) == approx((0.75, 598 / 4096))
    assert (coin.posterior_mean, coin.prob_below) == approx((10 / 14, 189 / 4096))
    assert coin.bayes_factor == approx(4096 / (13 * 220))
    assert [row.prob_above for row in coin.sensitivity] == approx(
        [0.9539, 0.9606, 0.9054], abs=5e-5
    )


@pytest.mark.parametrize("alternative", ALTERNATIVES)
def test_one_proportion_uses_its_options(alternative):
    result = compare.one_proportion(
        3, 40, null=0.2, prior=Beta(2, 7), level=0.9, alternative=alternative
    )
    assert result.p_value == approx(stats.binomtest(3, 40, 0.2, alternative).pvalue)
    assert result.credible_interval == approx(stats.beta.interval(0.9, 5, 44))
    evidence = stats.betabinom.pmf(3, 40, 2, 7)
    assert result.bayes_factor == approx(evidence / stats.binom.pmf(3, 40, 0.2))


@pytest.mark.parametrize("kind", [list, tuple, np.array, lambda x: [bool(i) for i in x]])
def test_outcomes_give_the_same_as_counts(kind):
    a, b = kind([1, 0, 1, 1]), kind([0, 0, 1])
    assert compare.one_proportion(a) == compare.one_proportion(3, 4)
    assert compare.two_proportions(a, b) == compare.two_proportions(3, 4, 1, 3)


def test_streptomycin():
    trial = datasets.streptomycin()
    result = compare.two_proportions(
        trial.control_deaths, trial.controls, trial.treated_deaths, trial.treated
    )
    assert (round(result.p_value, 4), round(result.prob_below, 4)) == (0.0090, 0.9965)
    assert (result.estimate, result.posterior_mean) == approx((4 / 55 - 14 / 52, 5 / 57 - 15 / 54))


@pytest.mark.parametrize("alternative", ALTERNATIVES)
def test_fisher_agrees_with_scipy(alternative):
    tables = [
        (ka, na, kb, nb)
        for na, nb in [(1, 1), (1, 4), (4, 4), (3, 6)]
        for ka, kb in itertools.product(range(na + 1), range(nb + 1))
    ]
    rng = np.random.default_rng(0)
    for na, nb in (10 ** rng.uniform(1, 7, (30, 2))).astype(int).tolist():
        chance = rng.random() ** 3
        tables.append((int(rng.binomial(na, chance)), na, int(rng.binomial(nb, chance)), nb))
    for ka, na, kb, nb in [*tables, (115, 201_229, 33, 200_745), (0, 300, 300, 300)]:
        expected = stats.fisher_exact([[kb, nb - kb], [ka, na - ka]], alternative).pvalue
        assert fisher_p_value(ka, na, kb, nb, alternative) == approx(expected, rel=1e-6, abs=0)


def test_fisher_reaches_the_normal_limit_at_a_trillion_trials():
    n, extra = 10**12, 2 * 10**6
    p_value = fisher_p_value(n // 2, n, n // 2 + extra, n, "two-sided")
    assert p_value == approx(2 * stats.norm.sf(extra / math.sqrt(n / 2)), rel=1e-4)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ((15, 39), (5, 52)),
        ((1, 2), (2, 1)),
        ((0.5, 1.5), (0.5, 1.5)),
        ((0.5, 20.5), (3.5, 0.5)),
        ((11, 1), (10_000.5, 0.5)),
        ((1, 2), (3e5, 7e5)),
        ((116, 201_115), (34, 200_713)),
        ((0.01, 10.01), (2.01, 8.01)),
    ],
)
def test_the_interval_for_a_difference_of_betas_has_equal_tails(a, b):
    def below(gap):
        def area(u):
            return special.betainc(*b, np.clip(special.betaincinv(*a, u) + gap, 0, 1))

        kinks = special.betainc(*a, np.clip([-gap, 1 - gap], 0, 1))
        return integrate.quad(area, 0, 1, points=kinks, limit=200, epsabs=1e-9)[0]

    interval = central(BetaPair(Chance(*a), Chance(*b), is_ratio=False), 0.95)
    assert [below(end) for end in interval] == approx([0.025, 0.975], abs=1e-6)


@pytest.mark.parametrize("chance", [0, 1])
def test_a_trillion_trials_all_alike_leave_a_laplace_difference(chance):
    n = 10**12
    result = compare.two_proportions(chance * n, n, chance * n, n)
    assert np.multiply(result.credible_interval, n) == approx([-math.log(20), math.log(20)])


@pytest.mark.parametrize(
    "counts", [(14, 52, 4, 55), (0, 5, 0, 9), (0, 7, 7, 7), (5 * 10**11, 10**12, 10**6, 2 * 10**6)]
)
def test_the_bayes_factor_for_two_proportions(counts):
    ka, na, kb, nb = counts
    with mp.workdps(40):

        def evidence(k, n):
            return mp.beta(k + 2, n - k + 3) / mp.beta(2, 3)

        expected = mp.log(evidence(ka, na) * evidence(kb, nb) / evidence(ka + kb, na + nb))
    result = compare.two_proportions(*counts, prior=Beta(2, 3))
    assert result.log_bayes_factor == approx(float(expected), abs=1e-7)


@pytest.mark.parametrize("alternative", ALTERNATIVES)
def test_means_agree_with_scipy(alternative):
    options = {"level": 0.9, "alternative": alternative}
    for result, test, data in [
        (compare.one_mean(SLEEP, null=1, **options), stats.ttest_1samp, (SLEEP, 1)),
        (compare.one_mean(B[:4], minus=A, **options), stats.ttest_rel, (B[:4], A)),
        (compare.two_means(A, B, **options), welch, (B, A)),
    ]:
        assert result.p_value == approx(test(*data, alternative=alternative).pvalue)
        assert result.confidence_interval == approx(tuple(test(*data).confidence_interval(0.9)))


def welch(*data, **options):
    return stats.ttest_ind(*data, equal_var=False, **options)


def test_the_sleep_data():
    result = compare.one_mean(SLEEP)
    assert round(result.bayes_factor, 2) == 17.26
    assert result.prob_below == approx(result.p_value / 2)


@pytest.mark.parametrize(("a", "b"), [(A, B), (A[:2], B[:2]), (A[:2], np.tile(B, 500) * 30)])
def test_the_flat_posterior_for_two_means_is_a_difference_of_t_variables(a, b):
    def below(gap):
        def area(u):
            mean_a = a.mean() + se_a * special.stdtrit(len(a) - 1, u)
            return special.stdtr(len(b) - 1, (mean_a + gap - b.mean()) / se_b)

        return integrate.quad(area, 0, 1, points=[1e-3, 0.01, 0.99, 0.999], limit=200)[0]

    se_a, se_b = stats.sem(a), stats.sem(b)
    result = compare.two_means(a, b)
    assert [below(end) for end in result.credible_interval] == approx([0.025, 0.975], abs=1e-7)
    assert result.prob_below == approx(below(0), abs=1e-7)


@pytest.mark.parametrize("groups", [[SLEEP], [B, 12 - B[::-1] + 1]])
def test_the_cauchy_row_agrees_with_the_model_integrated_on_a_grid(groups):
    result = compare.one_mean(*groups) if len(groups) == 1 else compare.two_means(*groups)
    # With any shared mean integrated out, the data enter through these three numbers.
    n, df = 1 / sum(1 / len(x) for x in groups), sum(len(x) - 1 for x in groups)
    squares = sum(len(x) * x.var() for x in groups)
    sd = np.exp(np.linspace(-3, 4, 150))

    def likelihood(effect):
        return sd ** -(df + 1) * np.exp(
            -(squares + n * (effect - result.estimate) ** 2) / 2 / sd**2
        )

    effect = np.linspace(-15, 15, 6001)
    joint = likelihood(effect[:, None]) * stats.cauchy.pdf(effect[:, None], 0, sd / 2**0.5)
    cdf = integrate.cumulative_trapezoid(joint.sum(axis=1), effect, initial=0)
    row = result.sensitivity[1]
    assert result.bayes_factor == approx(cdf[-1] / likelihood(0).sum(), rel=1e-5)
    assert row.posterior_mean == approx(np.average(effect, weights=joint.sum(axis=1)), rel=1e-5)
    areas = np.interp([*row.credible_interval, 0], effect, cdf / cdf[-1])
    assert areas == approx([0.025, 0.975, row.prob_below], abs=1e-5)


@pytest.mark.parametrize(("unit", "offset"), [(1e-200, 0), (1e200, 0), (1, 1e14), (1, -1e14)])
def test_units_and_offsets_change_nothing(unit, offset):
    a, b = np.array([1.0, 4, 2]), np.array([3.0, 9, 5, 4, 8, 6, 6])
    for plain, moved in [
        (compare.two_means(a, b), compare.two_means(a * unit + offset, b * unit + offset)),
        (compare.one_mean(b), compare.one_mean(b * unit + offset, null=offset)),
    ]:
        for field in "p_value", "prob_below", "log_bayes_factor":
            assert getattr(moved, field) == approx(getattr(plain, field), rel=1e-10)


def test_swapping_the_groups_mirrors_the_answer():
    for forward, back in [
        (compare.two_means(A, B), compare.two_means(B, A)),
        (compare.two_proportions(0, 9, 5, 40), compare.two_proportions(5, 40, 0, 9)),
    ]:
        assert forward.credible_interval == approx([-end for end in back.credible_interval[::-1]])
        assert (forward.p_value, forward.prob_above) == approx((back.p_value, back.prob_below))
        assert forward.bayes_factor == approx(back.bayes_factor)


def test_the_readers_array_is_left_alone():
    values = B.copy()
    compare.one_mean(values)
    assert values.tolist() == B.tolist()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: compare.one_proportion(13, 12), "successes must not exceed trials"),
        (lambda: compare.one_proportion(0.75, 12), "successes must be a whole number"),
        (lambda: compare.one_proportion(0, 0), "trials must be a whole number from 1"),
        (lambda: compare.one_proportion(1, 10**12 + 1), "trials must be a whole number"),
        (lambda: compare.one_proportion(9), "trials must be given"),
        (lambda: compare.one_proportion([9, 12]), "only 0 and 1, got 9"),
        (lambda: compare.one_proportion([1, math.nan]), "1 of 2 missing"),
        (lambda: compare.one_proportion([]), "successes must be a flat list"),
        (lambda: compare.one_proportion([[1, 0], [1]]), "successes must have rows of one length"),
        (lambda: compare.one_proportion([1, 0], 2), "successes must be a single number"),
        (lambda: compare.one_proportion(9, 12, level=95), "write 0.95"),
        (lambda: compare.one_proportion(9, 12, null=50), "write 0.5"),
        (lambda: compare.one_proportion(9, 12, prior=(1, 1)), "prior must be a Beta"),
        (lambda: compare.one_proportion(9, 12, prior=Beta([1, 2], 1)), "prior must be a single"),
        (lambda: compare.two_proportions(9, 12), "or just two lists"),
        (lambda: compare.two_proportions(1, 2, 3), "trials_b=None"),
        (lambda: compare.two_proportions(1, 2, 4, 3), "successes_b must not exceed trials_b"),
        (lambda: compare.two_proportions(1, 2, 1, 2, names="ab"), "names must be a pair"),
        (lambda: compare.one_mean([1]), "values must be a flat list of 2 or more"),
        (lambda: compare.one_mean([[1, 2], [3, 4]]), "values must be a flat list"),
        (lambda: compare.one_mean([2, 2, 2]), "values must vary"),
        (lambda: compare.one_mean([1.1, 2.2, 3.3], minus=[1, 2.1, 3.2]), "minus must vary"),
        (lambda: compare.one_mean([1, 2, 3], minus=[1, 2]), "use two_means"),
        (lambda: compare.one_mean([1, math.nan]), "first is nan, at position 1"),
        (lambda: compare.one_mean([1, None]), "first is None, at position 1"),
        (lambda: compare.one_mean(["1", "2"]), "2 of 2 missing.*first is '1'"),
        (lambda: compare.one_mean(np.ma.masked_less([1, 2, 3], 2)), "first is masked"),
        (lambda: compare.one_mean([10**18, 10**18 + 999]), "subtract a round number"),
        (lambda: compare.one_mean([-1e308, 1e308]), "values must be from"),
        (lambda: compare.one_mean([1, 2], null=1e200), "null must be within"),
        (lambda: compare.one_mean([1, 2], alternative="both"), "alternative must be one of"),
        (lambda: compare.two_means([2, 2], [3, 3]), "a or b must vary"),
        (lambda: compare.two_means([1, 2], [3, 4], scale=0), "scale must be"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_report_needs_neither_scipy_stats_nor_matplotlib():
    program = (
        "import sys; from bothways import compare;"
        "str(compare.two_proportions(1, 3, 2, 4)), str(compare.two_means([1, 2], [3, 5]));"
        "sys.exit('scipy.stats' in sys.modules or 'matplotlib' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
