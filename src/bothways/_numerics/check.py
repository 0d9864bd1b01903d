"""Checks on arguments. Each returns floats, or raises a ValueError naming what is wrong.

Counts become floats too: they are exact far past `MAX_TRIALS`, and cannot overflow.
"""

import reprlib
from collections.abc import Collection
from contextlib import suppress
from decimal import Decimal
from itertools import combinations
from numbers import Real
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from bothways._numerics.arrays import Array, everywhere

MAX_TRIALS = 10**12
ALTERNATIVES = ("two-sided", "greater", "less")
MIRRORED = {"two-sided": "two-sided", "greater": "less", "less": "greater"}


def require(ok: Any, name: str, value: ArrayLike, rule: str, hint: str = "") -> None:
    """Unless `ok` holds everywhere, say that `name` must `rule`, and show the first offender."""
    if not everywhere(ok):
        _refuse_gaps(name, value)
        raise ValueError(f"{name} must {rule}, got {_show(_offender(ok, value))}{hint}")


def array(name: str, value: object) -> Array:
    """An array of any type."""
    try:
        return np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} must have rows of one length, got {value!r:.60}") from None


def numbers(name: str, value: object) -> Array:
    """Real numbers, not yet checked for infinity or NaN. Text and booleans are refused."""
    if type(value) is float or (type(value) is int and abs(value) <= MAX_TRIALS):
        return cast(Array, np.float64(value))  # acts as a 0-d array, at a tenth of the cost
    x = array(name, value)
    are_numbers = x.dtype == object and all(isinstance(entry, Real | Decimal) for entry in x.flat)
    if (x.dtype.kind in "iuf" or are_numbers) and not np.ma.is_masked(value):
        with suppress(OverflowError):  # an integer beyond any float
            return x.astype(float, copy=False)[()]
    _refuse_gaps(name, value)
    raise ValueError(f"{name} must be a number or an array of numbers, got {reprlib.repr(value)}")


def entries(value: Any) -> list[Any]:
    """The entries of an array as they were given, before numpy makes them all one type."""
    return list((value if np.ma.is_masked(value) else np.asarray(value, dtype=object)).ravel())


def is_number(entry: object) -> bool:
    """Whether one entry is a real number, and not NaN."""
    return isinstance(entry, Real | Decimal) and not isinstance(entry, bool) and entry == entry


def gaps_error(name: str, value: Any, bad: ArrayLike, advice: str) -> ValueError:
    """Say how many entries are `bad`, where and what the first is, and what to do."""
    first = int(np.argmax(bad))
    label = f" (label {value.index.tolist()[first]!r})" if hasattr(value, "to_frame") else ""
    return ValueError(
        f"{name} must be numbers, got {np.count_nonzero(bad):,} of {np.size(bad):,} missing or "
        f"not a number. The first is {reprlib.repr(entries(value)[first])}, at position "
        f"{first}{label}. {advice}"
    )


def finite(name: str, value: object) -> Array:
    """Numbers other than infinity and NaN."""
    x = numbers(name, value)
    require(np.isfinite(x), name, x, "be finite")
    return x


def positive(name: str, value: object) -> Array:
    """Finite numbers above zero."""
    x = numbers(name, value)
    require((x > 0) & (x < np.inf), name, x, "be positive and finite")
    return x


def within(name: str, value: object, low: float = -np.inf, high: float = np.inf) -> Array:
    """Numbers from `low` to `high`, and so not NaN."""
    x = numbers(name, value)
    require((x >= low) & (x <= high), name, x, f"be from {low:g} to {high:g}")
    return x


def probability(name: str, value: object, *, strict: bool = False) -> Array:
    """Numbers from 0 to 1; with `strict`, neither 0 nor 1. A percentage gets a hint."""
    x = numbers(name, value)
    if not everywhere(ok := (x > 0) & (x < 1) if strict else (x >= 0) & (x <= 1)):
        bad = _offender(ok, x)
        hint = f"; for {_show(bad)}%, write {bad / 100:.12g}"
        is_percentage = 1 < bad < 100 or (bad == 100 and not strict)
        require(ok, name, x, f"be {'strictly ' * strict}between 0 and 1", hint * is_percentage)
    return x


def level(value: object) -> Array:
    """The level of an interval."""
    return probability("level", value, strict=True)


def count(name: str, value: object, least: int = 0, most: int = MAX_TRIALS) -> Array:
    """Whole numbers from `least` to `most`."""
    x = numbers(name, value)
    if not everywhere(ok := (x >= least) & (x <= most) & (x == np.floor(x))):
        require(ok, name, x, f"be a whole number from {least} to {most:,}")
    return x


def counts(
    successes: object, trials: object, least: int = 0, suffix: str = ""
) -> tuple[Array, Array]:
    """Successes in at least `least` trials. `suffix` ends both names, as in ``trials_a``."""
    k_name, n_name = f"successes{suffix}", f"trials{suffix}"
    n, k = count(n_name, trials, least), count(k_name, successes)
    if not everywhere(ok := k <= n):
        require(ok, k_name, k, f"not exceed {n_name} ({_show(_offender(ok, n))})")
    return k, n


def single(name: str, value: Array) -> float:
    """One number, where an array would make no sense."""
    if value.ndim:
        raise ValueError(f"{name} must be a single number, got an array of shape {value.shape}")
    return float(value)


def number(name: str, value: object, low: float = -np.inf, high: float = np.inf) -> float:
    """One number from `low` to `high`."""
    return single(name, within(name, value, low, high))


def fraction(name: str, value: object) -> float:
    """One number strictly between 0 and 1."""
    return single(name, probability(name, value, strict=True))


def whole(name: str, value: object, least: int = 0) -> int:
    """One count."""
    return int(single(name, count(name, value, least)))


def aligned(**named: Any) -> None:
    """Inputs are paired by position, so refuse pandas labels that say otherwise."""
    labelled = [(name, value.axes) for name, value in named.items() if hasattr(value, "iloc")]
    for (first, first_axes), (second, second_axes) in combinations(labelled, 2):
        for one, other in zip(first_axes[::-1], second_axes[::-1], strict=False):
            if not one.equals(other) and not set(one).isdisjoint(other):
                raise ValueError(
                    f"{first} and {second} must have the same labels in the same order, got "
                    "labels that overlap but differ. To pair them by label, align them first: "
                    f"{first}, {second} = {first}.align({second}, join='inner'). To pair them "
                    "by position, pass each one's .to_numpy()"
                )


def paired(**named: Any) -> None:
    """Check that the arguments, as given, are `aligned` and can be broadcast together."""
    aligned(**named)
    try:
        np.broadcast(*named.values())
    except ValueError:
        shapes = [f"{name} {shape}" for name, x in named.items() if (shape := array(name, x).shape)]
        raise ValueError(f"the arguments' shapes must match, got {', '.join(shapes)}") from None


def choice(name: str, value: object, options: Collection[str]) -> str:
    """One of a few named options."""
    if not isinstance(value, str) or value not in options:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, got {value!r}")
    return value


def instance(name: str, value: object, kind: type) -> None:
    """Check that an argument is, for example, a Beta."""
    if not isinstance(value, kind):
        raise ValueError(f"{name} must be a {kind.__name__}, got {reprlib.repr(value)}")


def _refuse_gaps(name: str, value: Any) -> None:
    if np.ndim(value) and any(bad := [not is_number(entry) for entry in entries(value)]):
        raise gaps_error(name, value, bad, "Correct or remove each one")


def _offender(ok: Any, value: ArrayLike) -> float:
    return float(np.broadcast_to(value, np.shape(ok)).flat[np.argmin(ok)])


def _show(x: float) -> str:
    return repr(x).removesuffix(".0")
