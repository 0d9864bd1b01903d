"""Integrals of curves that are given by their logs, however narrow, far away or tiny.

The range is cut into panels. A panel that matters is cut again, until a polynomial through its
16 Gauss-Legendre points follows the curve. (scipy's `quad` takes one point at a time, and
overlooks a peak that falls between its points.)
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.polynomial import legendre
from numpy.typing import ArrayLike
from scipy import special

from bothways._numerics.arrays import Array, Curve, solve

Curves = Callable[[Array, Array], Array]  # of x, and the row that says which curve

_NODES, _WEIGHTS = legendre.leggauss(16)
_DEGREES = np.arange(17)
# Heights at the nodes, times these, give the polynomial's last two Legendre coefficients,
# and all those of its integral from the left end.
_SERIES = legendre.legvander(_NODES, 15) * _WEIGHTS[:, None] * (_DEGREES[:16] + 0.5)
_RUNNING = legendre.legint(_SERIES, lbnd=-1, axis=1)


def edges_around(centre: ArrayLike, width: ArrayLike, low: ArrayLike, high: ArrayLike) -> Array:
    """Edges from `low` to `high`, about `width` apart at `centre` and ever wider away from it."""
    centre, width = np.asarray(centre), np.asarray(width)
    start, end = np.arcsinh((low - centre) / width), np.arcsinh((high - centre) / width)
    count = math.ceil(1.3 * (end - start).max(initial=0.1))
    steps = start + (end - start) * (np.arange(count + 1) / count)
    return np.asarray(centre + width * np.sinh(steps))


def log_integrals(log_curve: Curves, edges: Array, tolerance: float = 1e-6) -> Array:
    """The log of the area under one curve for each row of `edges`."""
    row, _, _, peak, heights = _panels(log_curve, np.sort(edges), tolerance, depth=0)
    top = np.full(len(edges), -1e300)
    np.maximum.at(top, row, peak)
    areas = np.bincount(row, np.exp(peak - top[row]) * (heights @ _WEIGHTS), len(edges))
    return np.asarray(top + np.log(areas))


class Density:
    """The distribution whose density is proportional to ``exp(log_curve(x))``.

    Its tails keep their own digits down to an area of about ``exp(-depth)``.
    """

    def __init__(self, log_curve: Curve, edges: Array, depth: float = 16) -> None:
        self._log_curve, self._edges = log_curve, np.unique(edges)
        _, *parts = _panels(lambda x, _: log_curve(x), self._edges[None], 1e-7, depth)
        order = np.argsort(parts[0])
        self._middle, self._half, peak, heights = (part[order] for part in parts)
        heights *= np.exp(peak - peak.max())[:, None]
        total = (heights @ _WEIGHTS).sum()
        self.log_area = float(peak.max() + math.log(total))
        self._heights = heights / total
        self._masses = self._heights @ _WEIGHTS

    @property
    def mean(self) -> float:
        return self.average(np.positive)

    def average(self, function: Curve) -> float:
        """The mean of a function that grows slowly, if at all."""
        x = self._middle[:, None] + self._half[:, None] * _NODES
        return float(((function(x) * self._heights) @ _WEIGHTS).sum())

    def log_mean_exp(self) -> float:
        """The log of the mean of exp(x), to which the far tail may give the most."""
        mean = self.mean
        if self.average(lambda x: (x - mean) ** 2) < 0.4:  # too narrow for that to happen
            return mean + math.log(self.average(lambda x: np.exp(np.minimum(x - mean, 99))))
        area = log_integrals(lambda x, _: self._log_curve(x) + x, self._edges[None])
        return float(area[0]) - self.log_area

    def tail(self, x: float, side: int) -> float:
        """The probability below `x` (side -1) or above it (side 1)."""
        if not self._edges[0] < x < self._edges[-1]:
            return float((x <= self._edges[0]) == (side > 0))
        # Mirror the panels if need be, so that the tail is the first of them.
        middle, half = -side * self._middle[::-side], self._half[::-side]
        i = min(int(np.searchsorted(middle + half, -side * x)), len(half) - 1)
        place = min(max((-side * x - middle[i]) / half[i], -1), 1)
        area = self._masses[::-side][:i].sum() + self._part(i, side, place)
        if area < 1e-7:  # out here the panels were left coarse
            edges = (np.maximum if side > 0 else np.minimum)(self._edges, x)[None]
            area = np.exp(log_integrals(lambda x, _: self._log_curve(x), edges)[0] - self.log_area)
        return min(float(area), 1.0)

    def cut(self, area: float, side: int) -> float:
        """The value that has a `tail` of `area`."""
        masses = self._masses[::-side]
        i = int(np.searchsorted(masses.cumsum(), area))
        share = (area - masses[:i].sum()) / masses[i]
        place = solve(lambda u: self._part(i, side, u) / masses[i] - share, 2 * share - 1, 2, -1, 1)
        return float(self._middle[::-side][i] - side * self._half[::-side][i] * place)

    def _part(self, i: int, side: int, place: float | Array) -> Array:
        """The mass in the i-th panel from one side, as far as `place`, from -1 to 1."""
        terms = _RUNNING @ special.eval_legendre(_DEGREES, place)
        return np.asarray(self._heights[::-side, ::-side][i] @ terms)[()]


def _panels(log_curve: Curves, edges: Array, tolerance: float, depth: float) -> list[Array]:
    """Each panel's row, middle, half-width, log scale and heights.

    A panel is held to `tolerance` of its own mass, until that is `depth` below the top in logs.
    """
    row, column = np.nonzero(edges[:, 1:] > edges[:, :-1])
    half = (edges[row, column + 1] - edges[row, column]) / 2
    middle = edges[row, column] + half
    settled: list[list[Array]] = []
    best = np.full(len(edges), -np.inf)
    while True:
        logs = log_curve(middle[:, None] + half[:, None] * _NODES, row[:, None])
        logs = np.maximum(logs, -1e300) + np.log(half)[:, None]
        ranked = np.sort(logs)
        peak, hidden = ranked[:, -1], ranked[:, -1] - ranked[:, -3]  # what may lie between nodes
        heights = np.exp(logs - peak[:, None])
        top = best.copy()
        np.maximum.at(top, row, peak)
        noise = 1e-14 * abs(peak)  # no cutting can smooth the rounding of a large log
        error = abs(heights @ _SERIES[:, -2:]).sum(axis=1) - noise + (hidden > 5 + noise)
        rough = error * np.exp(np.minimum(peak + hidden + depth - top[row], 0)) > tolerance
        rough &= (half > 1e-14 * abs(middle)) & (len(settled) < 60 and len(row) < 500 * len(top))
        settled.append([part[~rough] for part in (row, middle, half, peak, heights)])
        if not rough.any():
            return [np.concatenate(parts) for parts in zip(*settled, strict=True)]
        np.maximum.at(best, row[~rough], peak[~rough])
        middle = (middle[rough, None] + half[rough, None] * [-2 / 3, 0, 2 / 3]).ravel()
        row, half = row[rough].repeat(3), half[rough].repeat(3) / 3
