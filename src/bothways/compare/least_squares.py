"""The straight line through pairs of measurements, from which a slope and a correlation start."""

import math

import numpy as np
from numpy.typing import ArrayLike

from bothways._numerics.arrays import blocks
from bothways.compare import inputs, samples
from bothways.compare.findings import Cloud


class Line:
    """The least-squares line, its standard error, and remarks on any outliers."""

    def __init__(self, x: ArrayLike, y: ArrayLike, missing: str, names: tuple[str, str]) -> None:
        (x, y), self.dropped = inputs.columns({"x": x, "y": y}, missing, least=3, booleans=True)
        across, up, n = samples.summarise("x", x), samples.summarise("y", y), x.size
        for name, sample in ("x", across), ("y", up):
            if sample.span <= 10 * sample.epsilon * sample.size:
                raise ValueError(f"{name} must vary, got {n:,} values all equal to {sample.mean:g}")
        # Fit a few of the points, and correct that by the residuals of all, to keep their digits.
        u, v = across.centred(across.shown), up.centred(across.shown)
        gradient, squares = float(u @ v) / float(u @ u), (across.sd / across.unit) ** 2 * (n - 1)
        left, along, extremes = 0.0, 0.0, []
        for block in blocks(n):
            u, v = across.centred(block), up.centred(block)
            v -= gradient * u
            left, along = left + float(v @ v), along + float(u @ v)
            extremes += [block.start + v.argmin(), block.start + v.argmax()]
        gradient, left = gradient + along / squares, max(left - along**2 / squares, 0)

        # Distances from the line are not scatter if rounding explains them: of y, the sums or x.
        scatter = math.sqrt(left / (n - 2))
        noise = (2 * up.epsilon * up.size + 10 * math.ulp(1) * up.span) / up.unit
        of_x = abs(gradient) * across.epsilon * across.size / across.unit
        if scatter <= noise or (scatter <= of_x and (x % 1).any()):
            raise ValueError(f"y must scatter about the line, got {n:,} points that all lie on it")
        se, unit = scatter / math.sqrt(squares), up.unit / across.unit
        self.n, self.slope, self.se, self.t = n, gradient * unit, se * unit, gradient / se
        self.centre = across.mean, up.mean, math.sqrt(squares / n) * across.unit

        shown = across.shown if n <= samples.SHOWN else np.append(across.shown, extremes)
        self.cloud = Cloud(x[shown].astype(float), y[shown].astype(float), names)
        self.remarks = samples.outliers(
            lambda at: up.centred(at) - gradient * across.centred(at), shown, "the line", x, y
        )
        far = samples.outliers(across.centred, shown, f"the rest in {names[0]}", x, y)
        if far and np.unique(x[shown]).size > 2:  # the rarer of two groups is no outlier
            self.remarks += far
