"""Nothing misleading by default, and the properties that tie the analyses together."""

import json
import math
import pickle

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

import bothways as bw
from bothways import Beta, Normal, compare, datasets
from bothways.compare import Summary, samples

BEFORE = pd.Series([np.nan, 20, 30, 40, 50, 60])
AFTER = pd.Series([12, 21, 33, 41, 52, np.nan])
seeds = pytest.mark.parametrize("seed", range(4))


def test_rare_events_do_not_flatter_the_null():
    counts = 26, 11034, 10, 11037
    result = compare.two_proportions(*counts)
    assert round(result.bayes_factor, 2) == 8.34
    assert [row.log_bayes_factor for row in result.sensitivity[1:]] == [
        compare.two_proportions(*counts, scale=scale).log_bayes_factor for scale in (1, 0.5, 2)
    ]
    assert round(1 / compare.two_proportions(*counts, prior=Beta(1, 1)).bayes_factor) == 20


def test_the_bayes_factor_allows_unequal_spreads():
    result = compare.two_means(np.linspace(-1.7, 1.7, 100), [-8, -2, 5, 12, 18])
    assert round(result.p_value, 2) == 0.34
    for row in result.sensitivity[1:]:
        assert row.log_bayes_factor < 0
        assert row.credible_interval.low < 0 < row.credible_interval.high
    assert result.cautions == ()


@pytest.mark.parametrize(
    "call",
    [
        lambda a, b: compare.one_mean(b, minus=a),
        compare.slope,
        compare.correlation,
        bw.bayes_rule,
        bw.binomial_p_value,
        lambda a, b: bw.negative_binomial_p_value(a, b, alternative="less"),
        bw.proportion_interval,
        lambda a, b: bw.difference_interval(1, b, a, 99),
        lambda a, b: bw.coverage(b, p=a / 9),
        lambda a, b: bw.diagnostic_posterior(a / 9, 0.9, specificity=b / 99),
        bw.binomial_log_bf,
        bw.normal_log_bf,
        bw.t_test_log_bf,
        bw.confidence_sequence,
        Beta,
        Beta(1, 1).update,
        Normal,
        lambda a, b: Normal(0, 1).update(a, 1, b),
    ],
)
def test_labels_must_agree_or_be_wholly_different(call):
    a, b = pd.Series([1, 4, 2, 3]), pd.Series([12, 30, 25, 14])
    for muddled in b.sort_values(), b.set_axis([1, 2, 3, 4]):
        with pytest.raises(ValueError, match=r"same labels.*\.align\("):
            call(a, muddled)
    by_position = repr(call(a.to_numpy(), b.to_numpy()))
    assert repr(call(a, b)) == repr(call(a, b.set_axis([4, 5, 6, 7]))) == by_position


def test_a_table_in_place_of_a_column_is_not_blamed_on_its_labels():
    column = pd.Series([1.0, 2, 4, 3, 7])
    with pytest.raises(ValueError, match=r"x must be a flat list of values, got shape \(5, 1\)"):
        compare.slope(column.to_frame(), column**2)


def test_gaps_drop_whole_pairs_and_are_counted():
    with pytest.raises(ValueError, match="same labels"):
        compare.one_mean(AFTER.dropna(), minus=BEFORE.dropna())
    result = compare.one_mean(AFTER, minus=BEFORE, missing="drop")
    assert (result.estimate, result.n, result.dropped) == (1.75, 4, 2)
    assert "Left out as missing: 2" in " ".join(str(result).split())
    assert compare.slope(BEFORE, AFTER, missing="drop").n == 4
    assert compare.two_means(BEFORE, AFTER, missing="drop").n == 10
    assert compare.one_proportion([True, None, False, True], missing="drop").n == 3


@pytest.mark.parametrize(
    ("values", "first"),
    [
        ([1, 5, math.nan, 2, math.nan], "nan"),
        ([1, 5, None, 2, math.nan], "None"),
        ([1, 5, "n/a", 2, ""], "'n/a'"),
        (np.ma.masked_equal([1, 5, 99, 2, 99], 99), "masked"),
        (pd.Series([1, 5, None, 2, None], dtype="Int64"), "<NA>"),
        (pd.Series([1, 5, pd.NA, 2, pd.NaT]), "<NA>"),
    ],
)
def test_a_gap_of_any_kind_is_named(values, first):
    found = f"2 of 5 missing or not a number. The first is {first}, at position 2"
    with pytest.raises(ValueError, match=f"^values .*{found}.*missing='drop'"):
        compare.one_mean(values)
    with pytest.raises(ValueError, match=r"^successes .*2 of 5 missing.*at position 2"):
        bw.proportion_interval(values, 9)
    assert compare.one_mean(values, missing="drop").p_value == compare.one_mean([1, 5, 2]).p_value


@pytest.mark.parametrize("entry", ["12,5", "<0.1", "3", math.inf, -math.inf])
def test_a_measurement_is_never_dropped_as_a_gap(entry):
    with pytest.raises(ValueError, match=str(entry)):
        compare.one_mean([1, None, entry, 2, 4], missing="drop")


def test_one_group_may_be_constant():
    result, alone = compare.two_means([0, 0, 0, 0], [4, 6, 7, 9]), compare.one_mean([4, 6, 7, 9])
    assert result.p_value == approx(alone.p_value)
    assert result.credible_interval == approx(alone.credible_interval)


def test_rounding_is_not_scatter():
    a = np.array([0.1, 0.2, 0.3, 0.7, 1.1])
    single = a.astype(np.float32)
    for call in [
        lambda: compare.one_mean((a + 0.1) - a),
        lambda: compare.one_mean((single + 0.1) - single),
        lambda: compare.one_mean([*(single + 0.1) - single, None], missing="drop"),
        lambda: compare.one_mean(single + 0.1, minus=single),
        lambda: compare.one_mean(single * 999 + 0.1, minus=single * 999),
        lambda: compare.two_means((a + 0.1) - a, (a + 0.3) - a),
        lambda: compare.slope((a + 0.1) - a, a),
        lambda: compare.slope(a, 3 * a + 0.1),
        lambda: compare.correlation(single, 3 * single + 0.1),
        lambda: compare.slope(a + 1e6, 3 * a),
    ]:
        with pytest.raises(ValueError, match=r"must (vary|scatter)"):
            call()


def test_a_p_value_equal_to_alpha_rejects():
    for result in [
        compare.two_proportions(2, 4, 12, 12),
        compare.two_proportions(0, 3, 3, 3, alternative="greater"),
        compare.two_proportions(0, 3, 3, 3, level=0.9),
        compare.one_proportion(2, 2, null=0.1, level=0.99, alternative="greater"),
    ]:
        assert result.p_value == round(1 - result.level, 2)
        assert " is rejected" in str(result)


def test_levels():
    with pytest.raises(ValueError, match=r"got 0\.05.*write level=0\.95$"):
        compare.one_proportion(9, 12, level=0.05)
    text = str(compare.one_proportion(9, 12, level=1 - 0.07))
    assert "93% interval" in text
    assert "the 7% level" in text


def test_outliers_are_pointed_out_and_kept():
    times = datasets.newcomb().deviation
    result = compare.one_mean(times)
    assert "-44, -2." in result.cautions[0]
    assert result.estimate == approx(times.mean())
    x = np.arange(20.0)
    assert "(7, 70)" in compare.slope(x, np.where(x == 7, 70, x + np.sin(x))).cautions[-1]


@pytest.mark.parametrize("n", [3, 5, 10, 30, 200])
def test_normal_samples_seldom_have_outliers(n):
    rows = np.random.default_rng(n).normal(size=(2000, n))
    assert (
        np.mean([len(samples.outliers(row.__getitem__, np.arange(n), "", row)) for row in rows])
        < 0.02
    )


def test_long_columns_agree_with_scipy_and_show_their_outlier():
    x, noise = np.random.default_rng(0).normal(size=(2, 70_001))
    x, y = np.sort(x) + 50, 0.01 * np.sort(x) + noise
    y[40_000] = 30
    line, expected = compare.slope(x, y), stats.linregress(x, y)
    assert (line.estimate, line.intercept, line.p_value) == approx(
        (expected.slope, expected.intercept, expected.pvalue), rel=1e-9
    )
    mean = compare.one_mean(y)
    assert mean.p_value == approx(stats.ttest_1samp(y, 0).pvalue, rel=1e-9)
    assert ", 30)." in line.cautions[-1]
    assert ": 30." in mean.cautions[-1]
    assert line.cloud.y.max() == mean.groups[0].values.max() == 30


def test_a_long_column_is_sampled_out_of_step_with_its_pattern():
    drawn = compare.one_mean(np.arange(10**6) % 2).groups[0].values
    assert drawn.mean() == approx(0.5, abs=0.05)


@seeds
def test_a_slope_on_a_balanced_switch_is_the_two_groups(seed):
    a, b = np.random.default_rng(seed).normal([[0], [0.7]], 1, (2, 8 + seed))
    line = compare.slope(np.repeat([False, True], a.size), [*a, *b])
    test = stats.ttest_ind(b, a)
    assert line.log_bayes_factor == approx(bw.t_test_log_bf(test.statistic, a.size, b.size))
    assert (line.p_value, line.intercept) == approx((test.pvalue, a.mean()))
    twin = compare.two_means(a, a + 1)
    t = stats.ttest_ind(a + 1, a).statistic
    assert twin.log_bayes_factor == approx(bw.t_test_log_bf(t, a.size, a.size), abs=1e-12)


@seeds
def test_swapping_the_groups_inverts_a_ratio(seed):
    ka, kb, na, nb = np.random.default_rng(seed).integers([1, 1, 30, 30], [30, 30, 99, 9999])
    for analyse in compare.two_rates, lambda *x: compare.two_proportions(*x, measure="ratio"):
        forward, back = analyse(ka, na, kb, nb), analyse(kb, nb, ka, na)
        for field in "estimate", "posterior_median", "confidence_interval", "credible_interval":
            assert np.flip(getattr(back, field)) == approx(1 / np.array(getattr(forward, field)))
        assert (forward.p_value, forward.prob_above) == approx((back.p_value, back.prob_below))
        assert forward.bayes_factor == approx(back.bayes_factor)


@seeds
def test_units_change_nothing(seed):
    x, y = np.random.default_rng(seed).normal(0.3, 1, (2, 9))
    for analyse in [
        lambda u: compare.slope(x * u, y / u, null=0.1 / u**2),
        lambda u: compare.correlation(x * u, y),
        lambda u: compare.two_rates(3 + seed, 2 * u, 9, 5 * u),
        lambda u: compare.one_mean(x * u, prior=Normal(u, 2 * u), margin=u),
        lambda u: compare.two_means(x * u, y * u, null=u, prior=Normal(u, 2 * u)),
    ]:
        usual, other = analyse(1), analyse(10.0 ** (25 * seed - 40))
        for field in "p_value", "equivalence_p_value", "prob_above", "log_bayes_factor":
            assert getattr(other, field) == approx(getattr(usual, field))


@seeds
def test_summaries_stand_in_for_the_data(seed):
    a, b = np.random.default_rng(seed).normal([[5], [6]], [[1], [3]], (2, 12))
    short = [Summary(x.mean(), x.std(ddof=1), x.size) for x in (a, b)]
    for raw, summed in [
        (compare.one_mean(a, margin=6), compare.one_mean(short[0], margin=6)),
        (compare.two_means(a, b, null=1), compare.two_means(*short, null=1)),
        (compare.correlation(a, b), compare.correlation(r=np.corrcoef(a, b)[0, 1], n=12)),
    ]:
        assert summed.to_dict() == approx(raw.to_dict())


def test_a_null_for_two_means_is_a_head_start():
    a, b = np.array([4.1, 5.0, 4.6, 5.3]), np.array([5.2, 6.9, 5.8, 7.6])
    tested, moved = compare.two_means(a, b, null=1), compare.two_means(a + 1, b)
    for field in "p_value", "prob_above", "log_bayes_factor":
        assert getattr(tested, field) == approx(getattr(moved, field))
    assert tested.estimate == approx(b.mean() - a.mean())


def test_every_kind_of_result_makes_a_row_and_can_be_saved():
    x, y = [1, 2, 3, 4, 6], [2, 1, 5, 4, 9]
    results = [
        compare.one_proportion(9, 12),
        compare.two_proportions(1, 9, 5, 9, margin=0.2),
        compare.two_proportions(0, 9, 5, 9, measure="ratio", prior=Beta(2, 2)),
        compare.two_rates(4, 2.5, 0, 3),
        compare.one_mean(x, prior=Normal(0, 3)),
        compare.two_means(x, y),
        compare.slope(x, y),
        compare.correlation(x, y),
    ]
    rows = [result.to_dict() for result in results]
    assert pd.DataFrame(rows).shape == (8, len(rows[0]))
    assert {type(value) for row in rows for value in row.values()} == {float, int, str, type(None)}
    assert "NaN" not in json.dumps(rows)
    for result in results:
        assert pickle.loads(pickle.dumps(result)) == result
        assert result.prob_between(*result.credible_interval) == approx(0.95)
        assert result.prob_between(result.null, math.inf) == approx(result.prob_above)
        assert result.prob_between(-math.inf, math.inf) == approx(1)
        assert result.test in result.summary
        assert len(result.summary.split("; it was")[0].split()) < 36  # apart from any margin


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Summary(1, -2, 5), "sd must be from 0.*got -2"),
        (lambda: Summary(1, 2, 1), "n must be a whole number from 2"),
        (lambda: compare.one_mean(Summary(1, 0, 5)), "values must vary"),
        (lambda: compare.one_mean(Summary(1, 2, 5), minus=[1, 2]), "summarise the differences"),
        (lambda: compare.one_mean([1, 2], prior=Beta(1, 1)), "prior must be a Normal"),
        (lambda: compare.one_mean([1, 2], prior=Normal(0, [1, 2])), "prior must be a single"),
        (lambda: compare.one_mean([1, 2], prior=Normal(0, 1), scale=1), "scale must be left out"),
        (lambda: compare.one_mean([1, 2], margin=0), "margin must be positive"),
        (lambda: compare.one_mean([1, 2], missing="skip"), "missing must be one of"),
        (lambda: compare.one_mean([1, None], missing="drop"), "after dropping 1"),
        (lambda: compare.one_mean([1, 2]).prob_between(2, 1), "low must not exceed high"),
        (lambda: compare.two_proportions(1, 5, 2, 5, measure="odds"), "measure must be one of"),
        (lambda: compare.two_proportions(0, 5, 0, 5, measure="ratio"), "at least one group"),
        (lambda: compare.two_proportions(1, 5, 2, 5, margin=5), "margin .*write 0.05"),
        (lambda: compare.two_proportions(1, 5, 2, 5, measure="ratio", margin=1.25), "0.8 to 1.2"),
        (lambda: compare.one_mean([True, False, True]), "booleans by astype"),
        (lambda: compare.slope(["a", "b", "a"], [1, 3, 2]), "3 of 3 .*Convert text"),
        (lambda: compare.two_rates(0, 1, 0, 1), r"events_a \+ events_b .*got 0"),
        (lambda: compare.two_rates(1.5, 1, 2, 1), "events_a .*got 1.5"),
        (lambda: compare.slope([1, 2], [3, 5]), "3 or more"),
        (lambda: compare.slope([1, 2, 3], [3, 5]), "y must hold one .* 3 in x, got 2"),
        (lambda: compare.slope(pd.date_range("2020", periods=3), [1, 3, 2]), "Choose a unit"),
        (lambda: compare.correlation(r=1, n=9), "r must be strictly between"),
        (lambda: compare.correlation([1, 2, 3], r=0.3), "got x, r"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
