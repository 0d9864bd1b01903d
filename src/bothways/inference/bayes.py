"""Bayes' theorem for a finite list of hypotheses."""

from collections.abc import Mapping
from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike

from bothways._numerics import check
from bothways._numerics.arrays import Array, Reals, plain

H = TypeVar("H")  # a hypothesis


@overload
def bayes_rule(prior: Mapping[H, float], likelihood: Mapping[H, float]) -> dict[H, float]: ...
@overload
def bayes_rule(prior: ArrayLike, likelihood: ArrayLike) -> Array: ...
def bayes_rule(prior: Any, likelihood: Any) -> Any:
    """Posterior probabilities: prior times likelihood, scaled to sum to 1.

    `prior` holds the weight of each hypothesis. Only the ratios matter, so odds will do.
    `likelihood` holds the probability (or density) of the data under each. Two mappings are matched
    by key, and give a dict in the order of `prior`. In arrays, the last axis holds the hypotheses.

    Examples
    --------
    >>> prior = {"fair": 0.75, "two-headed": 0.25}
    >>> bayes_rule(prior, {"fair": 0.5, "two-headed": 1})
    {'fair': 0.6, 'two-headed': 0.4}
    """
    if isinstance(prior, Mapping) and isinstance(likelihood, Mapping):
        if odd := [h for h in (*prior, *likelihood) if (h in prior) != (h in likelihood)]:
            raise ValueError(f"prior and likelihood need the same hypotheses: only one has {odd}")
        posterior = bayes_rule(list(prior.values()), [likelihood[h] for h in prior])
        return dict(zip(prior, posterior.tolist(), strict=True))
    if isinstance(prior, Mapping) or isinstance(likelihood, Mapping):
        raise ValueError("prior and likelihood must be both mappings or both sequences")

    p, q = _weights("prior", prior), _weights("likelihood", likelihood)
    if (m := p.shape[-1]) != (n := q.shape[-1]):
        raise ValueError(f"prior and likelihood must have the same length, got {m} and {n}")
    check.paired(prior=prior, likelihood=likelihood)
    possible = (p > 0) & (q > 0)
    if not possible.any(axis=-1).all():
        raise ValueError("the data are impossible: prior times likelihood is 0 for each hypothesis")
    # Powers of two are set aside and rescaled, so that tiny products cannot underflow.
    (p, p_power), (q, q_power) = np.frexp(p), np.frexp(q)
    power = np.where(possible, p_power + q_power, -9999)
    joint = np.ldexp(p * q, power - power.max(axis=-1, keepdims=True))
    return joint / joint.sum(axis=-1, keepdims=True)


def diagnostic_posterior(
    prevalence: ArrayLike,
    sensitivity: ArrayLike,
    specificity: ArrayLike,
    positive: ArrayLike = True,
) -> Reals:
    """The probability of having a condition, given the result of a test for it.

    `prevalence` is that probability before the test. `sensitivity` is the chance of a positive
    result when the condition is present, and `specificity` that of a negative one when it is
    absent. For a negative result, pass ``positive=False``.

    Examples
    --------
    >>> round(diagnostic_posterior(0.01, sensitivity=0.9, specificity=0.95), 4)
    0.1538
    """
    rates = {"prevalence": prevalence, "sensitivity": sensitivity, "specificity": specificity}
    check.paired(**rates, positive=positive)
    prior, hit, clear = (check.probability(name, rate) for name, rate in rates.items())
    if np.asarray(positive).dtype != bool:
        raise ValueError(f"positive must be True or False, got {positive!r}")
    if_present, if_absent = np.where(positive, hit, 1 - hit), np.where(positive, 1 - clear, clear)
    possible = ((prior > 0) & (if_present > 0)) | ((prior < 1) & (if_absent > 0))
    rule = "make this result possible at the given sensitivity and specificity"
    check.require(possible, "prevalence", prior, rule)
    likelihood = np.stack(np.broadcast_arrays(if_present, if_absent), axis=-1)
    return plain(bayes_rule(np.stack([prior, 1 - prior], axis=-1), likelihood)[..., 0])


def _weights(name: str, value: object) -> Array:
    weights = check.finite(name, value)
    if weights.ndim == 0 or weights.shape[-1] == 0:
        raise ValueError(f"{name} must hold one number for each hypothesis, got {value!r}")
    check.require(weights >= 0, name, weights, "not be negative")
    return weights
