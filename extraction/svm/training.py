"""S-i and S-ii: learns a model from labelled texts, afresh or on top of another model. Linear in the texts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from extraction.svm.features import BUCKETS, features_of
from extraction.svm.model import EVENT_ROLES, MOST_OF_A_ROLE, ROLES, WEIGHT_STEP, Model

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

# The SVM's C, by cross-validation grouped by site.
_COST = 0.3
# A site's texts of one role together weigh their number to this power, so a hundred alike count as much as ten.
_CROWDING = 0.5
# What each role's texts weigh, by cross-validation. Most sites have few venues and much noise.
_ROLE_WEIGHTS = {"name": 6.0, "date": 4.0, "venue": 8.0, "notes": 7.0, "noise": 8.0}
# A text that the base model already gets right is still asked to keep this much of its margin.
_LEAST_SHORTFALL = 0.05
# How hard evidence holds a weight in place. With this, five more pages cost nothing on other sites.
_FIRMNESS = 0.3
# The base model's make-up of events counts as this many sites.
_SITES_IN_BASE = 20


class Example(NamedTuple):
    site: str
    role: str
    text: str
    weight: float = 1.0


class EventRoles(NamedTuple):
    """The role of each text of one labelled event."""

    site: str
    roles: Sequence[str]


def train_model(examples: Iterable[Example], events: Sequence[EventRoles], base: Model | None = None) -> Model:
    """With a `base`, the weights move from its weights only as far as the examples demand.

    A weight that rests on much evidence moves little, so a few pages teach their own words and unsettle nothing else.
    """
    distinct = sorted(set(examples))
    matrix = _matrix([example.text for example in distinct])
    roles = np.array([example.role for example in distinct])
    importance = _importance(distinct)
    weights = base.weights * WEIGHT_STEP if base else np.zeros((BUCKETS, len(ROLES)))
    evidence = np.exp2(base.evidence / 8) - 1 if base else np.zeros(BUCKETS)
    freedom = 1 / np.sqrt(1 + _FIRMNESS * evidence)
    freed = matrix.multiply(freedom).tocsr()
    for column, role in enumerate(ROLES):
        signs = np.where(roles == role, 1, -1)
        shortfall = np.maximum(1 - signs * (matrix @ weights[:, column]), _LEAST_SHORTFALL)
        weights[:, column] += freedom * _correction(freed, signs, importance, shortfall)
    evidence += (matrix > 0).T @ importance
    limit = np.iinfo(np.int16).max
    return Model(
        np.rint(weights / WEIGHT_STEP).clip(-limit, limit).astype(np.int16),
        _make_up(events, base),
        np.rint(8 * np.log2(1 + evidence)).clip(0, 255).astype(np.uint8),
    )


def _importance(examples: list[Example]) -> NDArray[np.float64]:
    crowds = Counter((example.site, example.role) for example in examples)
    return np.array([e.weight * _ROLE_WEIGHTS[e.role] * crowds[e.site, e.role] ** (_CROWDING - 1) for e in examples])


def _matrix(texts: list[str]) -> "csr_matrix":
    from scipy.sparse import csr_matrix

    buckets, counts, values = features_of(texts)
    rows = np.arange(len(counts)) % len(texts)
    return csr_matrix((values.repeat(counts), (rows.repeat(counts), buckets)), shape=(len(texts), BUCKETS))


def _correction(
    matrix: "csr_matrix", signs: NDArray[np.int_], importance: NDArray[np.float64], shortfall: NDArray[np.float64]
) -> NDArray[np.float64]:
    """The smallest change of weights that parts one role from the rest.

    An example that the base model leaves m short of its margin costs (m - y·w·x)², which is m²·(1 - y·w·x/m)².
    So an ordinary SVM solves this, given x/m with weight m². With no base, m is 1 throughout.
    """
    from sklearn.svm import LinearSVC

    # With no intercept, (x, y) and (-x, -y) are the same example. Alternating gives the solver its two classes
    # even when a small corpus has no text of this role.
    sides = np.resize([1, -1], len(signs))
    used = np.unique(matrix.indices)
    scaled = matrix[:, used].multiply((signs * sides / shortfall)[:, None]).tocsr()
    svm = LinearSVC(C=_COST, fit_intercept=False, dual=True, tol=0.01, random_state=0)
    correction = np.zeros(BUCKETS)
    correction[used] = svm.fit(scaled, sides, sample_weight=importance * shortfall**2).coef_[0]
    return correction


def _make_up(events: Sequence[EventRoles], base: Model | None) -> NDArray[np.float32]:
    """S-i, with each site counting once. A thin tail keeps unseen counts possible."""
    tail = 1 / np.arange(1, MOST_OF_A_ROLE + 2) ** 2
    shares = base.make_up * float(_SITES_IN_BASE) if base else np.tile(tail, (len(EVENT_ROLES), 1))
    of_site = Counter(event.site for event in events)
    for site, roles in events:
        for row, role in enumerate(EVENT_ROLES):
            shares[row, min(roles.count(role), MOST_OF_A_ROLE)] += 1 / of_site[site]
    make_up: NDArray[np.float32] = (shares / shares.sum(axis=1, keepdims=True)).astype(np.float32)
    return make_up
