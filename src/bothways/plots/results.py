"""The pictures of a comparison and of a plan."""

from __future__ import annotations

import math
import re
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from matplotlib import pyplot as plt
from matplotlib import ticker
from matplotlib.axes import Axes

from bothways import style
from bothways._numerics.arrays import Array
from bothways.plots import shared

if TYPE_CHECKING:
    from bothways.compare.findings import Cloud, Findings, Group
    from bothways.compare.posteriors import Distribution

_TINT: dict[str, Any] = {"color": style.POSTERIOR["color"], "alpha": 0.18, "lw": 0}


def draw(result: Findings, level: str, null: str, ax: Axes | None) -> Axes:
    """Draw the data, and what both schools make of them. `level` and `null` are as printed."""
    cloud, upper = result.cloud, 1.7 if result.cloud else 0.45 * len(result.groups)
    # The context leaves the reader's own matplotlib settings as they were.
    with plt.style.context([style.SETTINGS, {"text.parse_math": False}]):
        if cloud and cloud.line:
            ax = shared.axes(ax, height=3.4)
            _points(ax, cloud)
            _line(ax, result, cloud.x, cloud.line, level, null)
            return ax
        ax = shared.axes(ax, height=3.9 + upper if upper else 3.4)
        if upper and (place := ax.get_subplotspec()):
            rows = place.subgridspec(2, 1, height_ratios=[upper, 2.7])
            top = ax.figure.add_subplot(rows[0])
            ax.set_subplotspec(rows[1])
            if cloud:
                _points(top, cloud)
            else:
                _groups(top, result.groups, result.axis)
        _posterior(ax, result, level, null)
    return ax


def draw_power(
    n: Array, power: Array, needed: int | None, labels: tuple[str, str], ax: Axes | None
) -> Axes:
    """Draw a power curve, and mark the size that reaches 80% if there is one."""
    with plt.style.context(style.SETTINGS):
        ax = shared.axes(ax)
        ax.plot(n, power, color=style.FREQUENTIST["color"])
        if needed:
            ax.plot([0, needed, needed], [0.8, 0.8, 0], **style.GUIDE)
            shared.label(ax, needed, 0.8, f"80% at n = {needed:,}", ha="left", va="top")
    ax.xaxis.set_major_locator(ticker.MaxNLocator(6, integer=True))
    ax.xaxis.set_major_formatter("{x:,.0f}")
    ax.set(xlim=(0, n[-1]), ylim=(0, 1.02), xlabel=labels[0], ylabel=labels[1])
    return ax


def _groups(ax: Axes, groups: Sequence[Group], label: str) -> None:
    ax.locator_params(axis="x", nbins=5)
    for row, (_, centre, note, sd, values) in enumerate(groups):
        if sd is None:
            ax.barh(row, centre, 0.6, color=style.PALE)
            ax.annotate(note, (centre, row), (4, 0), textcoords="offset points", va="center")
            ax.set_xlim(0, 1.6 * max(group.centre for group in groups) or 1)
            if label.startswith("Share"):
                ax.set_xticks([x for x in ax.get_xticks() if x <= min(ax.get_xlim()[1], 1)])
            continue
        if values is None:
            ax.plot([centre - sd, centre + sd], [row, row], color=style.PALE, lw=5)
        else:
            jitter = np.arange(values.size) * 0.618 % 1 - 0.5  # so that ties show
            ax.plot(values, row + 0.5 * jitter, **_dots(values.size))
        ax.plot([centre] * 2, [row - 0.42, row + 0.42], color=style.ACCENT["color"])
    if any(group.sd is not None for group in groups):
        bars = any(group.values is None for group in groups)
        label += " (mean, and one sd either side)" if bars else " (a stroke marks the mean)"
        _in_full(ax, "x")
    names = [textwrap.fill(group.name, 16, max_lines=2, placeholder="…") for group in groups]
    ax.set_yticks(range(len(groups)), names, parse_math=False)
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    ax.set(ylim=(len(groups) - 0.4, -0.6), xlabel=textwrap.fill(label, 60))


def _in_full(ax: Axes, axis: Literal["x", "y"]) -> None:
    """Write close ticks in full, while a few of them fit: with an offset, 0.99993 reads as 3."""
    low, high = ax.get_xlim() if axis == "x" else ax.get_ylim()
    if 1e-11 < (high - low) / max(abs(low), abs(high)) < 2e-3:
        ax.ticklabel_format(axis=axis, useOffset=False, scilimits=(-4, 12))
        ax.locator_params(axis=axis, nbins=3)


def _dots(count: int) -> dict[str, Any]:
    size, alpha = (4.5, 0.7) if count < 100 else (2.5, 0.4)
    return {"marker": "o", "ls": "", "color": style.INK, "ms": size, "alpha": alpha, "mew": 0}


def _points(ax: Axes, cloud: Cloud) -> None:
    ax.plot(cloud.x, cloud.y, **_dots(cloud.x.size))
    _in_full(ax, "x")
    _in_full(ax, "y")
    ax.set_xlabel(textwrap.fill(cloud.names[0], 52), parse_math=False)
    ax.set_ylabel(textwrap.fill(cloud.names[1], 24), parse_math=False)


def _line(
    ax: Axes,
    result: Findings,
    seen: Array,
    centre: tuple[float, float, float],
    level: str,
    null: str,
) -> None:
    mean_x, mean_y, sd = centre
    x = np.linspace(seen.min(), seen.max(), 101)
    y = mean_y + result.estimate * (x - mean_x)
    reach = (result.confidence_interval.high - result.estimate) * np.hypot(sd, x - mean_x)
    ax.plot(x, y, label="fitted line", **style.POSTERIOR)
    band = f"{level} band for the line, both ways"
    ax.fill_between(x, y - reach, y + reach, label=band, **_TINT)
    ax.set_ylim(ax.get_ylim())
    ax.plot(x, mean_y + result.null * (x - mean_x), label=f"null slope, {null}", **style.GUIDE)
    _legend(ax)


def _posterior(ax: Axes, result: Findings, level: str, null: str) -> None:
    x, is_ratio = _range(result), result.is_ratio
    middles, heights = _curve(result.fit.posterior, x, is_ratio)
    top = heights.max() or 1.0
    ax.plot(middles, heights / top, label="posterior", **style.POSTERIOR)
    low, high = result.credible_interval
    ax.fill_between(middles, heights / top, where=(low <= middles) & (middles <= high), **_TINT)
    prior = np.full(middles.size, 0.08)  # a flat prior has no height of its own
    if result.prior_curve is not None:
        prior = _curve(result.prior_curve, x, is_ratio)[1] / top
    ax.plot(middles, prior, label=result.prior.removeprefix("a "), **style.PRIOR)

    for height, interval, point, look in [
        (-0.13, result.credible_interval, result.centre, style.POSTERIOR),
        (-0.3, result.confidence_interval, result.estimate, style.FREQUENTIST),
    ]:
        ends = np.clip(np.array(interval), x[0], x[-1])
        ax.plot(ends, [height] * 2, **look)
        for end, true_end, arrow in zip(ends, interval, "<>", strict=True):
            marker = "|" if end == true_end else arrow
            ax.plot(end, height, marker, color=look["color"], ms=8, mew=2)
        if x[0] <= point <= x[-1]:
            ax.plot(point, height, "o", color=look["color"])
    if x[0] <= result.null <= x[-1]:
        ax.axvline(result.null, zorder=1, label=f"null, {null}", **style.GUIDE)
    else:
        side = "left" if result.null < x[0] else "right"
        ax.plot([], [], " ", label=f"null, {null}, is far to the {side}")
    if result.margin is not None:
        span = np.clip([result.null - result.margin, result.null + result.margin], x[0], x[-1])
        ax.axvspan(*span, color=style.PALE, alpha=0.25, lw=0, zorder=0, label="margin")

    if is_ratio:
        ax.set_xscale("log")
        decades = math.log10(x[-1]) - math.log10(x[0])
        steps = ticker.LogLocator(subs=(1, 2, 5) if decades < 3 else (1,), numticks=8)
        ax.xaxis.set_major_locator(steps if decades > 0.9 else ticker.MaxNLocator(6))
        ax.xaxis.set_major_formatter("{x:.13g}")
        ax.xaxis.set_minor_locator(ticker.NullLocator())
    else:
        ax.locator_params(axis="x", nbins=6)
        _in_full(ax, "x")
    ax.set_yticks([-0.13, -0.3], [f"{level} credible", f"{level} confidence"])
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    ax.set_ylim(-0.42, min(max(prior.max(), 1), 2) + 0.05)
    ax.margins(x=0.02)
    label = re.sub(r"^the (.)", lambda found: found[1].upper(), result.quantity)
    label += ", log scale" * is_ratio
    ax.set_xlabel(textwrap.fill(label, 52), parse_math=False)
    _legend(ax)


def _legend(ax: Axes) -> None:
    columns = 2 if len(ax.get_legend_handles_labels()[1]) > 3 else 3
    options = {"handlelength": 1.5, "columnspacing": 1.2, "borderaxespad": 0, "fontsize": 9.5}
    ax.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=columns, **options)


def _range(result: Findings) -> Array:
    """Points across the posterior and both intervals, and the null unless it is far away."""
    posterior, is_ratio = result.fit.posterior, result.is_ratio

    def placed(*values: Any) -> Array:
        return np.log(np.clip(values, 1e-150, 1e150)) if is_ratio else np.array(values)

    ends = [end for end in result.confidence_interval if not is_ratio or 0 < end < math.inf]
    core = placed(*result.credible_interval, *ends)
    width = max(np.ptp(core), 100 * np.spacing(abs(core).max()))
    low, high = core.min() - width / 20, core.max() + width / 20
    tails = placed(posterior.cut(5e-4, -1), posterior.cut(5e-4, 1))
    low, high = np.clip(tails, [low - width / 2, high], [low, high + width / 2])
    # A distant null would squeeze the intervals into dots.
    margin = result.margin or 0
    for mark in placed(result.null, result.null - margin, result.null + margin):
        if core.min() - 4 * width < mark < core.max() + 4 * width:
            low, high = min(low, mark - width / 10), max(high, mark + width / 10)
    if result.limits and not is_ratio:
        low, high = max(low, result.limits[0]), min(high, result.limits[1])
    x = np.linspace(low, high, 241)
    return np.unique(np.exp(x) if is_ratio else x)


def _curve(distribution: Distribution, x: Array, is_ratio: bool) -> tuple[Array, Array]:
    """The middle of each step in `x`, and the density there on the scale of the axis."""
    below = [distribution.tail(float(each), -1) for each in x]
    steps = np.diff(np.log(x) if is_ratio else x)
    heights = np.maximum(np.diff(below), 0) / np.maximum(steps / steps.max(), 1e-9)
    return x[:-1] / 2 + x[1:] / 2, heights
