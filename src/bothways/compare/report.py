"""What a comparison says."""

import re
from functools import cached_property, partial
from typing import TYPE_CHECKING

from bothways.compare import digits
from bothways.compare.digits import equals, in_words, percent, typed
from bothways.compare.findings import NO_MEAN, Findings
from bothways.compare.layout import Page, Section

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SIDES = {"two-sided": "two-sided", "greater": "upper one-sided", "less": "lower one-sided"}


class _Words:
    """The numbers and phrases from which the sentences are made."""

    def __init__(self, found: Findings) -> None:
        self.level, self.null = percent(found.level), typed(found.null)
        self.subject = re.sub("^the ", "The ", found.quantity)  # a name such as pH is left alone
        self.average = "median" if found.is_ratio or NO_MEAN in found.remarks else "mean"
        self.sides = SIDES[found.alternative]
        self.p = digits.p_value(found.p_value, found.alpha)
        self.shown = partial(digits.estimate, null=found.null, limits=found.limits)
        self.estimate, self.confidence = self.shown(found.estimate, found.confidence_interval)
        self.centre, self.credible = self.shown(found.centre, found.credible_interval, inside=True)
        self.statistic = found.statistic and f", {found.statistic}"
        self.factor = self.favoured = ""
        if (log_bf := found.log_bayes_factor) is not None:
            self.factor, side = digits.factor(log_bf), "an effect" if log_bf > 0 else "the null"
            self.favoured = "neither" if self.factor in ("1.000", "1.0000") else side
        if (p := found.equivalence_p_value) is not None:
            self.margin, self.is_within = typed(found.margin or 0), p <= found.alpha
            self.within = equals("p", digits.p_value(p, found.alpha))


class Comparison(Findings):
    """A frequentist and a Bayesian analysis of the same data.

    Attributes
    ----------
    estimate : float
        The sample's own value of the quantity. A ratio may be 0 or infinite.
    confidence_interval, credible_interval : (low, high)
        Both are two-sided, at `level`. The credible interval has equal tails.
    p_value : float
        For the test of `null` against `alternative`. It rejects at ``1 - level`` or below.
    equivalence_p_value : float or None
        The larger p-value of two one-sided tests, against ``null - margin`` and ``null +
        margin``. A small one is evidence that the quantity lies between them.
    posterior_mean : float
        Under the first prior in `sensitivity`, as are the credible interval, the median and the
        probabilities. That of a ratio may be infinite.
    prob_above, prob_below : float
        The posterior probabilities of values above and below `null`; exactly `null` has none.
        When one is too near 1 for a float to show the gap, read the other.
    log_bayes_factor : float
        The natural log of the evidence for a two-sided alternative over that for exactly `null`.
    intercept : float or None
        For a slope, the height of the fitted line where x is 0.
    n, dropped : int
        How many values, pairs, trials or events were used, and how many were left out as missing.
    null, margin, level, alternative
        The settings that the analysis used.
    """

    @property
    def assumptions(self) -> tuple[str, ...]:
        """What the analyses take on trust."""
        return (
            *self.premises,
            "The sample size was fixed in advance. Stopping when the results look good invalidates "
            "the p-value and confidence interval. The Bayesian answers keep their meaning if you "
            "believe the prior, but such stopping can make them mislead more often at a given true "
            "value.",
            f"No posterior here puts any probability on exactly {self._say.null}, so none can say "
            "whether the null is true. The Bayes factor weighs that exact null against a prior.",
        )

    @property
    def cautions(self) -> tuple[str, ...]:
        """Anything about these particular data that could mislead, such as answers that differ."""
        (low, high), null = self.confidence_interval, self.null
        inside, notes = low <= null <= high, []
        if {"greater": self.estimate < null, "less": self.estimate > null}.get(self.alternative):
            notes.append(
                f"You tested for {self.alternative!r}, but the estimate lies on the other side of "
                "the null. The Bayes factor counts a departure either way, so a large one is no "
                "support for the direction that you tested."
            )
        elif self.p_value != self.alpha and (self.p_value < self.alpha) == inside:
            reason = "the test is one-sided and the interval is two-sided"
            if self.alternative == "two-sided":
                reason = "the two are built by different methods"
            notes.append(f"The test and the confidence interval disagree about the null: {reason}.")
        if (side := self._say.favoured) == ("an effect" if inside else "the null"):
            verb, share = ("includes", "enough") if inside else ("excludes", "little")
            notes.append(
                f"The confidence interval {verb} {typed(null)}, yet the Bayes factor favours {side}"
                ". The interval judges each value alone. The factor weighs the null against a whole"
                f" prior, which put {share} of its weight where the data point."
            )
        if all((end - null) * (self.estimate - null) < 0 for end in self.credible_interval):
            notes.append(
                "The estimate and the credible interval lie on opposite sides of the null, because "
                "the prior outweighs these data. See how the other priors differ."
            )
        return *notes, *self.remarks

    @property
    def summary(self) -> str:
        """The estimate, both intervals and the tests, in one sentence for a results section."""
        say = self._say
        claim = (
            f"{say.subject} was {say.estimate} ({say.level} confidence interval {say.confidence}; "
            f"{self.test}, {say.sides} {equals('p', say.p)}; {say.level} credible interval "
            f"{say.credible} with {self.prior})"
        )
        if self.margin:
            claim += f"; it {'was' if say.is_within else 'was not'} shown to be within "
            claim += f"{say.margin} of {say.null} (two one-sided tests, {say.within})"
        return f"{claim}."

    @property
    def frequentist_sentence(self) -> str:
        """The frequentist conclusion, in words fit for a paper."""
        say = self._say
        return (
            f"{say.subject} was estimated at {say.estimate} ({say.level} confidence interval "
            f"{say.confidence}; {self.test}{say.statistic}, {say.sides} {equals('p', say.p)})."
        )

    @property
    def bayesian_sentence(self) -> str:
        """The Bayesian conclusion, in words fit for a paper."""
        say, (chance, side) = self._say, max((self.prob_above, "above"), (self.prob_below, "below"))
        claim = (
            f"With {self.prior}, {self.quantity} had a posterior {say.average} of {say.centre} "
            f"({say.level} credible interval {say.credible}), and was {side} {say.null} with "
            f"probability {in_words(digits.probability(chance))}."
        )
        return " ".join([claim, *self._factor("was")])

    def explain(self) -> Page:
        """What each number means, and all the assumptions. Print it, or end a cell with it."""
        say, side = self._say, {"greater": "high", "less": "low"}.get(self.alternative, "extreme")
        method, coverage = self.method
        frequentist = [
            f"Given the model, if {self.quantity} were {say.null}, the probability of a result at "
            f"least this {side} would be {in_words(say.p)}. That is the p-value. It is not the "
            "probability that the null is true.",
            f"The {method} interval, {say.confidence}, comes from a method that covers the "
            f"true value in {coverage} {say.level} of repeated studies, given the model.",
        ]
        bayesian = [
            f"Given the model and {self.prior}, {self.quantity} lies in the range {say.credible} "
            f"with probability {say.level}."
        ]
        if say.factor:
            bayesian.append(
                f"The data are {say.factor} times as probable under {self.factor_prior} as under "
                f"the null of exactly {say.null}. That is the Bayes factor."
            )
        parts = {"Frequentist": frequentist, "Bayesian": bayesian, "Assumptions": self.assumptions}
        return Page([Section(heading, points=points) for heading, points in parts.items()])

    def to_dict(self) -> dict[str, float | str | None]:
        """The answers as plain values. The keys never vary, so a list of these makes a table."""
        keys = """quantity test n dropped estimate p_value equivalence_p_value posterior_mean
            posterior_median prob_above prob_below log_bayes_factor bayes_factor intercept null
            margin level alternative prior"""
        row = {key: getattr(self, key) for key in keys.split()}
        row["bayes_factor_prior"] = self.factor_prior
        row["effect_size_name"], row["effect_size"], ends = self.effect_size or (None, None, None)
        row["effect_size_low"], row["effect_size_high"] = ends or (None, None)
        row["confidence_low"], row["confidence_high"] = self.confidence_interval
        row["credible_low"], row["credible_high"] = self.credible_interval
        return row

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the data above the posterior, its prior, both intervals and the null.

        For a slope, draw the points, the line and its band. The data take the upper part of
        `ax`, and the rest is returned. Of a large sample, 2,000 values and the extremes are drawn.
        """
        from bothways.plots.results import draw  # matplotlib is slow to import

        return draw(self, self._say.level, self._say.null, ax)

    def __repr__(self) -> str:
        return repr(self._report())

    def _repr_html_(self) -> str:
        return self._report()._repr_html_()

    @cached_property
    def _say(self) -> _Words:
        return _Words(self)

    def _report(self) -> Page:
        """The answer, the evidence, and how much the prior matters."""
        say, change = self._say, digits.higher_or_lower(self.estimate) * self.is_ratio
        data = f"Data: {self.data}."
        data += f" Left out as missing: {self.dropped:,}." if self.dropped else ""
        priors = [["Prior", f"{say.level} interval", f"P(above {say.null})", "Bayes factor"]]
        for prior, _, interval, above, _, log_bf in self.sensitivity:
            _, span = say.shown(self.centre, interval, inside=True)
            factor = "-" if log_bf is None else digits.factor(log_bf)
            priors.append([prior, span, digits.probability(above), factor])
        sections = [
            Section(f"{say.subject} is estimated at {say.estimate}{change}.", text=data),
            Section(table=self._answers()),
            Section(points=self._evidence()),
            Section("Take note", points=self.cautions),
            Section(table=priors),
            Section(text=f"Assumes {self.model}. See .explain() for more."),
        ]
        return Page([each for each in sections if each.table or each.text or each.points])

    def _answers(self) -> list[list[str]]:
        say, intervals = self._say, (self.confidence_interval, self.credible_interval)
        rows = [
            ["Answer", "Frequentist", f"Bayesian, {self.prior.removeprefix('a ')}"],
            ["Estimate", say.estimate, f"{say.centre} (posterior {say.average})"],
            [f"{say.level} interval", say.confidence, say.credible],
        ]
        if self.is_ratio and all(high < 10 for _, high in intervals):
            rows.append(["As a change", *(" to ".join(map(digits.change, x)) for x in intervals)])
        above = digits.probability(self.prob_above)
        rows.append([f"Against {say.null}", equals("p", say.p), equals("P(above)", above)])
        if margin := self.margin:
            chance = digits.probability(self.prob_between(self.null - margin, self.null + margin))
            rows.append([f"Within {say.margin}", say.within, equals("P(within)", chance)])
        return rows

    def _evidence(self) -> list[str]:
        say, at_level = self._say, f"at the {percent(self.alpha)} level"
        verdict = "rejected" if self.p_value <= self.alpha else "not rejected"
        test = f"{self.test}, {say.sides}{say.statistic}"
        points = [f"The null, {say.null}, is {verdict} {at_level} ({test})."]
        if self.margin:
            points.append(
                f"Two one-sided tests {'show' if say.is_within else 'do not show'}, {at_level}, "
                f"that the true value is within {say.margin} of {say.null}."
            )
        points += self._factor("is")
        if self.effect_size:
            name, size, interval = self.effect_size
            null, limits = (1, digits.RATIO) if name == "ratio" else (0, ())
            value, span = digits.estimate(size, interval, null, limits)
            value += digits.higher_or_lower(size) if limits else ""
            points.append(f"The {name} is {value} ({say.level} confidence interval {span}).")
        return points

    def _factor(self, verb: str) -> list[str]:
        """The Bayes factor, if there is one. It is always the alternative's over the null's."""
        ratio = f"{self._say.factor} (effect / null), which favours {self._say.favoured}"
        sentence = f"The two-sided Bayes factor {verb} {ratio}, with {self.factor_prior}."
        return [sentence] if self._say.factor else []
