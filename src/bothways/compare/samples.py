"""The summaries of measurements that the analyses start from."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from bothways._numerics import check
from bothways._numerics.arrays import Array, blocks
from bothways.compare import digits, inputs
from bothways.compare.inputs import LARGEST

SHOWN = 2000
Distance = Callable[[Any], Array]  # of the values at some positions, or in a slice


@dataclass(frozen=True)
class Summary:
    """A sample's mean, standard deviation (dividing by n - 1) and size, as a paper gives them.

    Examples
    --------
    >>> from bothways import compare
    >>> round(compare.one_mean(Summary(mean=1.58, sd=1.23, n=10)).p_value, 4)
    0.0028
    """

    mean: float
    sd: float
    n: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "mean", check.number("mean", self.mean, -LARGEST, LARGEST))
        object.__setattr__(self, "sd", check.number("sd", self.sd, 0, LARGEST))
        object.__setattr__(self, "n", check.whole("n", self.n, least=2))
        check.require(not 0 < self.sd < 1 / LARGEST, "sd", self.sd, f"be at least {1 / LARGEST:g}")


class Sample(NamedTuple):
    """Measurements. The mean is in two parts, so a large offset costs no digits."""

    n: int
    origin: float
    offset: float
    sd: float
    epsilon: float = 0  # the relative rounding of the type that they came in
    size: float = 0  # the largest, ignoring signs
    span: float = 0
    values: Array = np.empty(0)
    shown: Array = np.empty(0)  # the positions of up to `SHOWN` of them, and of the extremes
    dropped: int = 0

    @property
    def mean(self) -> float:
        return self.origin + self.offset

    @property
    def se(self) -> float:
        return self.sd / math.sqrt(self.n)

    @property
    def unit(self) -> float:
        """A size in which no square can overflow."""
        return self.span if self.span and not 1e-50 < self.span < 1e50 else 1

    def centred(self, where: Any) -> Array:
        """How far some of the values are from the mean, in `unit`s."""
        part, offset = self.values[where], self.offset
        if abs(self.origin) < 10 * self.span:  # one subtraction is then as exact as two
            part, offset = np.subtract(part, self.mean, dtype=float), 0.0
        elif self.epsilon or self.size <= 2**53:
            part = np.subtract(part, self.origin, dtype=float)
        else:  # timestamps in nanoseconds: subtract before a float rounds them
            part = (part - self.values[self.shown].min()).astype(np.uint64).astype(float)
        return np.asarray((part - offset) / self.unit if offset or self.unit != 1 else part)

    def describe(self, unit: str = "value") -> str:
        mean, sd = (digits.measurement(x, min(2 * self.se, self.sd)) for x in (self.mean, self.sd))
        mean = mean if self.sd else digits.typed(self.mean, 15)
        return f"{self.n:,} {unit}s with mean {mean} and sd {sd}"


def read(name: str, given: ArrayLike | Summary, minus: ArrayLike | None, missing: str) -> Sample:
    """Summarise measurements, or their differences from the paired ones in `minus`."""
    if minus is not None and Summary in (type(given), type(minus)):
        raise ValueError("minus must be left out with a Summary; summarise the differences instead")
    if isinstance(given, Summary):
        return Sample(given.n, given.mean, 0.0, given.sd)
    named = {name: given} if minus is None else {name: given, "minus": minus}
    arrays, dropped = inputs.columns(named, missing, 2, hint="; for unpaired groups, use two_means")
    parts = list(map(summarise, named, arrays))
    for each, part in zip(named, parts, strict=True):
        rule = "be under 2**53, or a float would round them; subtract a round number first"
        check.require(part.epsilon or part.size <= 2**53, f"integers in {each}", part.size, rule)
    if minus is None:
        return parts[0]._replace(dropped=dropped)
    sample = summarise(f"{name} - minus", np.subtract(*arrays, dtype=float))
    # The differences carry the rounding of the measurements, which may be far larger than they are.
    noise = sample.span <= 2 * sum(part.epsilon * part.size for part in parts)
    epsilon = max(part.epsilon for part in parts)
    return sample._replace(sd=0.0 if noise else sample.sd, epsilon=epsilon, dropped=dropped)


def summarise(name: str, values: Array) -> Sample:
    """The summary of a flat array of any type of number."""
    epsilon = max(float(np.finfo(values.dtype).eps), math.ulp(1)) if values.dtype.kind == "f" else 0
    n, ends = values.size, [values.argmin(), values.argmax()]
    if n <= SHOWN:
        shown = np.arange(n)
    else:  # the golden ratio keeps the positions out of step with any pattern in the data
        shown = np.append((np.arange(SHOWN) * 0.618033989 % 1 * n).astype(int), ends)
    low, high = values[ends].tolist()
    size, span = float(max(-low, high)), float(high - low)
    if size > LARGEST:
        check.within(name, check.finite(name, values), -LARGEST, LARGEST)
    check.require(not 0 < span < 1 / LARGEST, name, span, f"span at least {1 / LARGEST:g}")
    is_plain = span and (epsilon or size <= 2**53)
    origin = float(values[shown].sum(dtype=float) / shown.size if is_plain else low)
    rough = Sample(n, origin, 0.0, 0.0, epsilon, size, span, values, shown)
    sums = [(part.sum(), part @ part) for part in map(rough.centred, blocks(n))]
    total, squares = map(math.fsum, zip(*sums, strict=True))
    sd = math.sqrt((squares - total**2 / n) / (n - 1))
    return rough._replace(offset=rough.unit * total / n, sd=rough.unit * sd)


def require_scatter(name: str, *samples: Sample) -> None:
    """Refuse, as R does, a standard error under ten roundings of the mean."""
    se = math.hypot(*(sample.se for sample in samples))
    if se <= 10 * max(sample.epsilon * abs(sample.mean) for sample in samples):
        found = " and ".join(f"{x.n:,} values all equal to {x.mean:.7g}" for x in samples)
        rounding = " but for rounding. If the scatter is real, subtract a round number first"
        raise ValueError(f"{name} must vary, got {found}{rounding if se else ''}")


def outliers(distance: Distance, shown: Array, where: str, *columns: Array) -> list[str]:
    """A remark that names any gross outliers, the farthest first. `shown` includes the extremes."""
    some, middle = np.sort(distance(shown)), [(shown.size - 1) // 2, shown.size // 2]
    centre = some[middle].sum() / 2
    distances = np.sort(abs(some - centre))
    # Outliers cannot inflate an sd from the median distance, but that is 0 if most values tie.
    sd = 1.4826 * distances[middle].sum() / 2
    sd = sd if sd > 1e-9 * distances[-1] else distance(slice(None)).std()
    # That sd is as uncertain as the usual one from 37% of the values, so small samples get more
    # room. About one Normal sample in a hundred, or fewer, has a value beyond this.
    reach = sd * max(-special.stdtrit(0.37 * some.size, 0.005 / columns[0].size), 5)
    if distances[-1] <= reach:
        return []
    every = abs(distance(slice(None)) - centre)
    far = np.flatnonzero(every > reach)
    worst = far[np.argsort(-every[far])[:3]]
    points = [", ".join(digits.typed(x[i], 7) for x in columns) for i in worst]
    listed = ", ".join(points if len(columns) == 1 else [f"({point})" for point in points])
    listed += f" and {far.size - 3:,} more" if far.size > 3 else ""
    advice = "Nothing was removed. Look at the plot, for wrong records or a long tail."
    return [f"Outlier{'s' * (far.size > 1)} far from {where}: {listed}. {advice}"]
