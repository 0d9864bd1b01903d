"""Searching and bookkeeping that work alike on single numbers and on whole arrays."""

from bisect import bisect_left
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]
Reals: TypeAlias = float | Array
Curve: TypeAlias = Callable[[Array], Array]


class Interval(NamedTuple):
    """The two ends of an interval, or of each interval in an array."""

    low: Reals
    high: Reals


def plain(value: ArrayLike) -> Reals:
    """Turn a single number into a Python float, and leave an array as it is."""
    array = np.asarray(value, dtype=float)
    return array if array.ndim else float(array)


def freeze(record: object, **named: Array) -> None:
    """Set a frozen record's fields to `plain` copies, of one shape, that cannot be changed."""
    for name, value in zip(named, np.broadcast_arrays(*named.values()), strict=True):
        array = np.array(value, dtype=float)
        array.flags.writeable = False
        object.__setattr__(record, name, plain(array))


def everywhere(condition: Any) -> bool:
    """Like np.all, but ten times as quick for a single value."""
    return bool(condition.all() if getattr(condition, "ndim", 0) else condition)


def pick(condition: Any, yes: Any, no: Any) -> Any:
    """Like np.where, but a single condition picks one side whole, which is far quicker."""
    if getattr(condition, "ndim", 0):
        return np.where(condition, yes, no)
    return yes if condition else no


def solve(
    rising: Curve, guess: Reals, step: Reals, low: Reals, high: Reals, tolerance: float = 1e-11
) -> Array:
    """Where an increasing function crosses zero, between `low` and `high`.

    Secant steps are quick, and halving the bracket takes over wherever they stall. `step` is
    roughly the change in x that raises the function by 1. The function may be infinite.
    (scipy's solver for arrays spends longer setting up than this one takes to finish.)
    """
    with np.errstate(all="ignore"):
        x = np.minimum(np.maximum(guess, low), high)
        y = rising(x)
        recent: Reals = np.inf
        older = recent
        while True:
            low, high = pick(y < 0, x, low), pick(y < 0, high, x)
            done = (abs(y) < tolerance) | ~(high - low > 4e-16 * (1 + abs(x)))
            secant = x - y * step
            trusted = (low < secant) & (secant < high) & (abs(y) <= older / 2) & np.isfinite(y)
            if everywhere(done):  # one more step costs nothing, and adds digits
                return np.asarray(pick(trusted, secant, x))[()]
            new_x = pick(done, x, pick(trusted, secant, (low + high) / 2))
            new_y = rising(new_x)
            older, recent = recent, abs(y)
            x, y, step = new_x, new_y, (new_x - x) / (new_y - y)


def first_true(test: Curve, low: Array, high: Array) -> Array:
    """The least whole number from `low` at which `test` turns true, or `high` if none is less."""
    while (searching := low < high).any():
        middle = np.floor((low + high - searching) / 2)
        found = test(middle)
        low, high = np.where(searching & ~found, middle + 1, low), np.where(found, middle, high)
    return low


def first_whole(low: int, high: int, test: Callable[[int], Any]) -> int:
    """`first_true` for a single search."""
    return low + bisect_left(range(low, high), True, key=test)


def blocks(n: int, size: int = 10_000) -> list[slice]:
    """Parts of a long array. Work on each stays in the processor's cache, and so is quicker."""
    return [slice(start, start + size) for start in range(0, n, size)]


def in_blocks(function: Callable[..., Array], *arguments: ArrayLike) -> Array:
    """Apply a function of columns to a few hundred rows at a time, to keep memory small."""
    arrays = np.broadcast_arrays(*arguments)
    columns = [array.reshape(-1, 1) for array in arrays]
    result = np.empty(arrays[0].size)
    for block in blocks(result.size, 256):
        result[block] = function(*(column[block] for column in columns))
    return result.reshape(arrays[0].shape)
