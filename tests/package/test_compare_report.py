"""A comparison's report says what the numbers mean, and fits where it is shown."""

import dataclasses
import inspect
import math
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy import stats

from bothways import Beta, Normal, compare, datasets
from bothways.compare import digits

TRILLION = 10**12
CASES = {
    "coin": lambda: compare.one_proportion(9, 12),
    "none": lambda: compare.one_proportion(0, TRILLION),
    "all": lambda: compare.one_proportion(20, 20, prior=Beta(0.001, 0.001)),
    "zero cells": lambda: compare.two_proportions(0, 10, 0, 10),
    "opposites": lambda: compare.two_proportions(0, TRILLION, TRILLION, TRILLION),
    "long names": lambda: compare.two_proportions(1, 9, 5, 9, names=("a" * 90, "b\n" * 50)),
    "two values": lambda: compare.one_mean([1, 2]),
    "tiny": lambda: compare.one_mean([1e-200, 2e-200, 4e-200]),
    "offset": lambda: compare.one_mean([1e14 + 1, 1e14 + 2, 1e14 + 4]),
    "prior": lambda: compare.one_mean(compare.Summary(8, 1, 4), prior=Normal(0, 1), margin=2),
    "ratio": lambda: compare.two_proportions(162, 17511, 8, 17411, measure="ratio"),
    "rates": lambda: compare.two_rates(15, 19017, 41, 28010),
    "correlation": lambda: compare.correlation([1, 2, 3, 5], [2, 1, 4, 4]),
    "no difference": lambda: compare.two_means([1, 2, 3], [0, 2, 4]),
}


@pytest.mark.parametrize("case", CASES)
def test_the_report_is_narrow_ascii_and_finite(case):
    text = str(CASES[case]())
    assert text.isascii()
    assert max(map(len, text.splitlines())) <= 72
    assert not {"nan", "inf", "-inf", "-0.000", "-0.0000"} & set(text.split())


@pytest.mark.parametrize("case", CASES)
def test_the_plot_shows_both_intervals(case):
    result = CASES[case]()
    ax = result.plot(Figure().subplots())
    ax.figure.draw_without_rendering()
    drawn = [tuple(line.get_xdata()) for line in ax.lines]
    assert result.confidence_interval in drawn
    assert result.credible_interval in drawn


def test_an_endless_interval_is_printed_and_drawn():
    result = compare.two_rates(0, 3, 4, 2.5)
    assert "is estimated at infinity" in words(result)
    assert "0.792 to infinity" in words(result)
    ax = result.plot(Figure().subplots())
    assert ax.get_xscale() == "log"
    assert ">" in [line.get_marker() for line in ax.lines]


def test_a_slope_is_drawn_with_its_band():
    x, y = [1, 2, 3, 4, 5], [2.1, 1.4, 3.3, 2.2, 2.9]
    ax = compare.slope(x, y).plot(Figure().subplots())
    assert ax.lines[0].get_ydata().tolist() == y
    band = ax.collections[0].get_paths()[0].vertices
    fit = stats.linregress(x, y)
    # The intercept's error is the line's at 3 from the mean of x, and the last point is at 2.
    se = (fit.intercept_stderr**2 - (3**2 - 2**2) * fit.stderr**2) ** 0.5
    top = fit.intercept + 5 * fit.slope + stats.t.isf(0.025, 3) * se
    assert band[:, 1].max() == pytest.approx(top)


def test_the_report_is_short_and_leads_with_the_answer():
    result = CASES["ratio"]()
    assert words(result).startswith(
        "The ratio of proportions (b / a) is estimated at 0.0497, or 95.0% lower."
    )
    assert "-97.5% to -90.0%" in words(result)
    for each in result, CASES["coin"](), CASES["rates"](), CASES["no difference"]():
        assert len(str(each).splitlines()) <= 27


def test_an_analysis_may_have_no_bayes_factor():
    result = dataclasses.replace(CASES["coin"](), log_bayes_factor=None)
    assert result.to_dict()["bayes_factor"] is None
    assert "favours" not in f"{result} {result.bayesian_sentence}"
    assert "times as probable" not in words(result.explain())


def test_the_sentences_for_the_coin():
    coin = compare.one_proportion(9, 12, alternative="greater", name="the chance of heads")
    assert coin.frequentist_sentence == (
        "The chance of heads was estimated at 0.7500 (95% confidence interval 0.4281 to 0.9451; "
        "exact binomial test, upper one-sided p = 0.0730)."
    )
    assert coin.bayesian_sentence == (
        "With a Beta(1, 1) prior, the chance of heads had a posterior mean of 0.7143 (95% credible "
        "interval 0.4619 to 0.9091), and was above 0.5 with probability 0.9539. The two-sided "
        "Bayes factor was 1.432 (effect / null), which favours an effect, with a Beta(1, 1) prior."
    )
    assert "at least this high would be 0.0730" in words(coin.explain())
    assert "covers the true value in at least 95% of repeated studies" in words(coin.explain())


def test_the_factor_stays_one_way_round_and_a_conflict_is_explained():
    result = compare.one_proportion(52_263_471, 104_490_000)
    assert round(1 / result.bayes_factor, 1) == 11.9
    assert "is rejected" in words(result)
    for text in words(result), result.bayesian_sentence:
        assert f"{result.bayes_factor:.5f} (effect / null), which favours the null" in text
    assert "excludes 0.5, yet the Bayes factor favours the null" in result.cautions[0]


@pytest.mark.parametrize("result", [compare.one_proportion(9, 12), compare.two_rates(0, 10, 4, 10)])
def test_even_a_small_factor_that_conflicts_with_the_interval_is_explained(result):
    assert 1 < result.bayes_factor < 3
    (note,) = result.cautions
    assert f"includes {result.null:g}, yet the Bayes factor favours an effect" in note


def test_a_posterior_without_a_mean_is_described_by_its_median():
    assert "posterior median of 1.5" in compare.one_mean([1, 2]).bayesian_sentence
    assert "posterior median" in compare.two_means([1, 2], [1, 5, 7]).bayesian_sentence
    assert "posterior median" in compare.slope([1, 2, 3], [1, 5, 7]).bayesian_sentence
    assert "posterior mean" in compare.one_mean([1, 2], prior=Normal(0, 1)).bayesian_sentence
    assert "posterior mean" in compare.one_mean([1, 2, 4]).bayesian_sentence


def test_the_assumptions_describe_just_the_priors_that_were_used():
    default = " ".join(compare.two_means([1, 2, 4], [3, 5]).assumptions)
    own = " ".join(compare.two_means([1, 2, 4], [3, 5], prior=Normal(0, 1)).assumptions)
    names = "flat prior", "Cauchy", "Normal(m, s)"
    assert [name in default for name in names] == [True, True, False]
    assert [name in own for name in names] == [True, False, True]


@pytest.mark.parametrize(
    "analyse",
    [
        lambda x, y: compare.correlation(r=0.99993, n=4000),
        lambda x, y: compare.one_mean(1 + 1e-5 * x),
        lambda x, y: compare.slope(1.7e9 + x, 300_000 + y),
    ],
)
def test_close_ticks_are_written_in_full(analyse):
    figure = (
        analyse(*np.random.default_rng(0).normal(size=(2, 20))).plot(Figure().subplots()).figure
    )
    figure.draw_without_rendering()
    axes = [axis for ax in figure.axes for axis in (ax.xaxis, ax.yaxis)]
    assert {axis.get_offset_text().get_text() for axis in axes} == {""}


def test_overwhelming_evidence_is_not_shown_as_certainty():
    result = compare.one_proportion(5000, 5000)
    assert "p < 1e-300" in result.frequentist_sentence
    assert "with probability more than 0.9999" in result.bayesian_sentence
    assert result.bayes_factor == math.inf
    assert "2.82e+1501" in result.bayesian_sentence  # 2^5000 / 5001


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        (digits.probability(0.99996), "> 0.9999"),
        (digits.probability(0.00004), "< 0.0001"),
        (digits.p_value(0.049996, 1 - 0.95), "0.049996"),
        (digits.p_value(0.05004, 1 - 0.95), "0.05004"),
        (digits.p_value(1.53e-17, 0.05), "1.5e-17"),
        (digits.measurement(0.999998, 0.01, (0, 1)), "0.999998"),
        (digits.measurement(1.0, 0.01, (0, 1)), "1.0000"),
        (digits.measurement(-1e-9, 0.01), "0.0000"),
        (digits.measurement(836_723.0, 1e4), "836700"),
        (digits.measurement(996.0, 1e4, (1000,)), "996"),
        (digits.factor(-1000 * math.log(10) + math.log(3)), "3.00e-1000"),
        (digits.factor(math.log(3.79e-9)), "3.79e-09"),
        (digits.percent(0.99999), "99.999%"),
        (digits.percent(compare.one_proportion(1, 2, level=0.9).alpha), "10%"),
    ],
)
def test_rounding_keeps_the_meaning(shown, expected):
    assert shown == expected


def words(result):
    return " ".join(str(result).split())


@pytest.mark.parametrize(
    "analyse",
    [
        lambda side: compare.one_proportion(2, 30, alternative=side),
        lambda side: compare.two_proportions(14, 52, 4, 55, alternative=side),
        lambda side: compare.one_mean([1, 2, 3, 2], null=9, alternative=side),
        lambda side: compare.two_means([7, 8, 9], [1, 2, 3], alternative=side),
    ],
)
def test_a_one_sided_test_does_not_borrow_the_two_sided_bayes_factor(analyse):
    against, along = analyse("greater"), analyse("less")
    assert against.bayes_factor == along.bayes_factor > 3
    for result in against, along:
        assert "two-sided Bayes factor" in result.bayesian_sentence
        assert "two-sided Bayes factor" in str(result)
        assert "two-sided Bayes factor" in result._repr_html_()
    assert "no support for the direction" in words(against)
    assert "no support for the direction" not in words(along)


def test_the_wrong_direction_is_noticed_on_either_side():
    assert "no support for" in words(compare.one_proportion(28, 30, alternative="less"))
    assert "no support for" not in words(compare.one_proportion(28, 30))


@pytest.mark.parametrize(
    ("unit", "summary", "interval"),
    [
        (1, "mean 852.4 and sd 79.0", "836.7 to 868.1"),
        (1000, "mean 852400 and sd 79000", "836700 to 868100"),
        (0.001, "mean 0.8524 and sd 0.0790", "0.8367 to 0.8681"),
    ],
)
def test_the_digits_follow_the_uncertainty_in_any_unit(unit, summary, interval):
    result = compare.one_mean(datasets.michelson().speed * unit)
    assert summary in words(result)
    assert f"95% interval {interval} {interval} " in words(result)


def test_a_report_keeps_to_one_notation():
    tiny = words(compare.one_mean([4.1e-6, 4.4e-6, 3.9e-6, 4.6e-6], null=2e-6))
    assert "mean 4.250e-06 and sd 3.11e-07" in tiny
    assert "Against 2e-06" in tiny
    small = words(compare.one_mean([4.1e-4, 4.4e-4, 3.9e-4, 4.6e-4], null=2e-5))
    assert "mean 0.0004250 and sd 0.0000311" in small
    assert "Against 0.00002" in small
    x, y = np.array([1, 2, 3, 4, 5]), np.array([2.1, 1.4, 3.3, 2.2, 2.9])
    assert "intercept 1660000, and the scatter about it has sd 733000" in words(
        compare.slope(x, y * 1e6)
    )
    assert "estimated at 2.40e-09" in words(compare.slope(x * 1e8, y))
    assert "95% interval 0 to 3.69e-12" in words(CASES["none"]())


def test_the_summary_names_the_test_and_any_equivalence():
    groups = compare.Summary(20, 5, 25), compare.Summary(21, 5, 25)
    assert "; Welch's test, two-sided p = 0.4829; " in compare.two_means(*groups).summary
    for margin, verb in (5, "was"), (2, "was not"):
        p_value = stats.t.sf((margin - 1) / 2**0.5, 48)
        assert compare.two_means(*groups, margin=margin).summary.endswith(
            f"it {verb} shown to be within {margin} of 0 (two one-sided tests, p = {p_value:.4f})."
        )


def test_the_groups_axis_says_what_was_measured():
    a, b = pd.Series([1, 2, 4], name="mass"), pd.Series([3, 5, 6], name="mass")
    for other, label in (b, "mass"), (b.rename("b"), "Measured value"), ([3, 5], "Measured value"):
        ax = compare.two_means(a, other).plot(Figure().subplots())
        assert ax.figure.axes[1].get_xlabel() == f"{label} (a stroke marks the mean)"


def test_small_margins_and_proportions_keep_their_places():
    sleep = words(compare.one_mean(datasets.sleep().difference))
    assert "95% interval 0.700 to 2.460 0.700 to 2.460 " in sleep
    assert "17.26 (effect / null)" in sleep
    assert "Estimate 0.5000 0.5000 (posterior mean)" in words(compare.one_proportion(1, 2))


@pytest.mark.parametrize("case", ["coin", "zero cells", "two values", "no difference"])
def test_both_schools_are_told_about_stopping(case):
    (stopping,) = (point for point in CASES[case]().assumptions if "Stopping" in point)
    assert "p-value" in stopping
    assert "Bayesian" in stopping


def test_no_summary_of_a_property_is_taken_for_a_type():
    # Sphinx's napoleon reads whatever precedes a colon in that line as the property's type.
    properties = inspect.getmembers(compare.Comparison, lambda each: isinstance(each, property))
    properties = [(name, each) for name, each in properties if not name.startswith("_")]
    assert properties
    assert [name for name, each in properties if ":" in each.__doc__.splitlines()[0]] == []


def test_cautions_appear_only_when_earned():
    assert compare.one_proportion(7, 12).cautions == ()
    assert compare.one_proportion(11, 12).cautions == ()
    assert compare.two_means([1, 2, 3], [2, 4, 5]).cautions == ()
    assert "one-sided" in compare.one_proportion(8, 9, null=0.55, alternative="greater").cautions[0]
    assert "different methods" in compare.two_proportions(1, 10, 6, 10).cautions[0]
    assert compare.two_means([1, 20, 45], [2, 3, 4, 3, 2, 4]).cautions == ()
    assert "too heavy" in compare.one_mean([1, 2]).cautions[-1]


def test_a_prior_that_reverses_the_estimate_is_pointed_out():
    assert "opposite sides" in compare.two_rates(0, 10, 3, 100_000).cautions[-1]
    assert compare.two_rates(0, 10, 9, 10).cautions == ()


def test_a_result_says_what_it_was_measured_from():
    groups = compare.Summary(10, 2, 40), compare.Summary(12, 2, 40)
    assert "The standardised difference is 1.000" in words(compare.two_means(*groups))
    assert "standardised difference from 2 is 0.000" in words(compare.two_means(*groups, null=2))
    against = compare.two_means(*groups, alternative="less")
    for text in words(against), against.summary, against.frequentist_sentence:
        assert "lower one-sided" in text
    assert "3 paired differences with mean 2." in words(
        compare.one_mean([2, 4, 7], minus=[1, 2, 3])
    )


def test_the_readers_words_stay_text():
    name = "<b>cost</b> & $\\oops$"
    result = compare.two_means([1, 2, 3], [2, 4, 5], names=(name, "b"))
    page = ElementTree.fromstring(result._repr_html_())
    assert page.find(".//b") is None
    assert name in "".join(page.itertext())
    assert len(page.findall(".//table")) == 2
    ax = result.plot(Figure().subplots())
    ax.figure.draw_without_rendering()
    assert name in ax.get_xlabel()
