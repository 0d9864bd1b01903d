"""Checks on the reader's data and options."""

import re
from functools import reduce
from typing import Any

import numpy as np

from bothways._numerics import check
from bothways._numerics.arrays import Array
from bothways.compare.posteriors import Chance
from bothways.inference.beta import Beta

LARGEST = 1e250
Settings = dict[str, Any]


def settings(level: float, alternative: str, null: float, margin: float | None = None) -> Settings:
    """Check the options that every comparison has."""
    check.choice("alternative", alternative, check.ALTERNATIVES)
    level = check.fraction("level", level)
    hint = f". It is the level of the intervals: for a test at {100 * level:g}%, write level="
    check.require(level >= 0.5, "level", level, "be at least 0.5", f"{hint}{1 - level:.15g}")
    if margin is not None:
        margin = check.number("margin", check.positive("margin", margin), 0, LARGEST)
    null = check.number("null", null, -LARGEST, LARGEST)
    return {"level": level, "alternative": alternative, "null": null, "margin": margin}


def shapes(prior: Beta) -> Chance:
    """Check that `prior` is one Beta distribution, and not an extreme one."""
    check.instance("prior", prior, Beta)
    return Chance(*(check.number("each shape of prior", x, 1e-3, 1e12) for x in (prior.a, prior.b)))


def scale(given: float, default: float | None = None, prior: object = None) -> float:
    """The scale of the Bayes factor's default prior, which the reader's own `prior` replaces."""
    given = check.number("scale", given, 1e-3, 1e3)
    check.require(prior is None or given == default, "scale", given, "be left out with a prior")
    return given


def names(given: object) -> tuple[str, str]:
    """What to call two groups."""
    if not isinstance(given, tuple | list) or len(given) != 2:
        raise ValueError(f"names must be a pair such as ('control', 'drug'), got {given!r}")
    return text(given[0]), text(given[1])


def text(given: object) -> str:
    """The reader's own words, on one line."""
    return " ".join(str(given).split())


def axis(*columns: object) -> str:
    """What to call the measurements: the name that pandas has for them, if it has just one."""
    name, *others = {getattr(column, "name", None) for column in columns}
    return text(name) if isinstance(name, str) and not others else "Measured value"


def counts(successes: Any, trials: Any, missing: str, suffix: str = "") -> tuple[int, int, int]:
    """The successes, trials and gaps. Without `trials`, the first lists 0s and 1s, or booleans."""
    name = f"successes{suffix}"
    if trials is not None:
        k, n = check.whole(name, successes), check.whole(f"trials{suffix}", trials, 1)
        check.counts(k, n, suffix=suffix)
        return k, n, 0
    name = f"the outcomes of {suffix[1:]}" if suffix else name
    (values,), dropped = columns({name: successes}, missing, least=1, booleans=True)
    check.require((ones := values == 1) | (values == 0), name, values, "hold only 0 and 1")
    return int(np.count_nonzero(ones)), values.size, dropped


def columns(
    named: dict[str, Any], missing: str, least: int, booleans: bool = False, hint: str = ""
) -> tuple[list[Array], int]:
    """Paired lists of numbers, each still of its own type, and how many rows had a gap."""
    check.choice("missing", missing, ("refuse", "drop"))
    read = [_column(name, given, missing == "drop", booleans) for name, given in named.items()]
    check.aligned(**named)
    arrays, gaps = zip(*read, strict=True)
    (first, *others), size = named, arrays[0].size
    for name, values in zip(others, arrays[1:], strict=True):
        rule = f"hold one measurement for each of the {size} in {first}"
        check.require(values.size == size, name, values.size, rule, hint)
    gap = reduce(np.logical_or, gaps)
    kept, dropped = [x[~gap] if np.any(gap) else x for x in arrays], int(np.count_nonzero(gap))
    if size - dropped < least:
        got = str(kept[0].tolist()) + (f" after dropping {dropped:,} as missing" if dropped else "")
        raise ValueError(f"{first} must be a flat list of {least} or more values, got {got}")
    return kept, dropped


def _column(name: str, given: Any, drop: bool, booleans: bool) -> tuple[Array, Any]:
    """The values, and where the gaps are, or False."""
    values = check.array(name, given)
    if values.ndim != 1:
        shown = f"shape {values.shape}" if values.ndim else f"{given!r:.60}"
        raise ValueError(f"{name} must be a flat list of values, got {shown}")
    if values.dtype.kind in "mM":
        advice = "for days since the first, write (t - t.min()) / np.timedelta64(1, 'D')"
        raise ValueError(f"{name} must be numbers, got {values.dtype}. Choose a unit: {advice}")
    if values.dtype.kind in "iuf" + "b" * booleans:
        gaps = np.isnan(values) if np.isnan(values.min(initial=0)) else np.False_
        gaps = gaps | np.ma.getmaskarray(given) if np.ma.is_masked(given) else gaps
    else:
        entries = check.entries(given)
        entries = [int(x) if booleans and isinstance(x, bool | np.bool_) else x for x in entries]
        gaps = np.array([not check.is_number(x) for x in entries], dtype=bool)
        wrong = [gap and not _is_blank(x) for x, gap in zip(entries, gaps, strict=True)]
        if any(wrong) or (entries and gaps.all()):
            advice = "Check the column. Convert text by pandas.to_numeric, booleans by astype(int)"
            raise check.gaps_error(name, given, wrong if drop and any(wrong) else gaps, advice)
        # The narrowest type holds the numbers, so that its rounding is still known.
        kept = np.array([x for x, gap in zip(entries, gaps, strict=True) if not gap])
        kept = check.numbers(name, kept) if kept.dtype == object else kept
        values = np.zeros(gaps.size, kept.dtype)
        values[~gaps] = kept
    if not drop and gaps.any():
        advice = "Correct each one, or pass missing='drop' to leave them out"
        raise check.gaps_error(name, given, gaps, advice)
    return values, gaps


def _is_blank(entry: object) -> bool:
    """None, NaN, NA or a word such as "n/a". Text such as "12,5" or "<0.1" is a measurement."""
    return not isinstance(entry, bool | np.bool_) and not re.search(r"\d", str(entry))
