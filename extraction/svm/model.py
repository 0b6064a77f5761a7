"""A trained model. Importing this module is cheap: numpy and Sudachi are loaded when they are first needed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

SHIPPED_MODEL = Path(__file__).with_name("shipped") / "model.npz"
# Weights are whole numbers of this step, so sums are exact: a text scores the same in any batch, on any machine.
WEIGHT_STEP = 1 / 512
# Texts are scored this many at a time, which bounds the memory whatever the size of the page.
_BATCH = 512


class Scores(NamedTuple):
    """A text's margin for each role against the rest. Above 0 is for the role; ±1 is sure."""

    name: float
    date: float
    venue: float
    notes: float
    noise: float

    @property
    def role(self) -> str:
        return ROLES[self.index(max(self))]


ROLES = Scores._fields
EVENT_ROLES = ROLES[:-1]
# Events with more texts of one role than this are counted as having this many.
MOST_OF_A_ROLE = 40


@dataclass(frozen=True, eq=False)
class Model:
    # A row for each bucket of features, and a column for each role.
    weights: "NDArray[np.int16]"
    # S-i. For each of EVENT_ROLES, the share of events that have 0, 1, … MOST_OF_A_ROLE texts of it.
    make_up: "NDArray[np.float32]"
    # For each bucket, log2(1 + the weight of the texts that had it), in eighths. Only further training reads it.
    evidence: "NDArray[np.uint8]"

    @cached_property
    def digest(self) -> str:
        """Differs between models that would read a page differently."""
        from hashlib import sha256

        return sha256(self.weights.astype("<i2").tobytes() + self.make_up.astype("<f4").tobytes()).hexdigest()[:12]

    def scores(self, texts: Sequence[str]) -> list[Scores]:
        """S-ii. Each call has a fixed cost of about five texts, so pass many at once."""
        import numpy as np

        from extraction.svm.features import features_of

        scores: list[Scores] = []
        for start in range(0, len(texts), _BATCH):
            batch = texts[start : start + _BATCH]
            buckets, counts, values = features_of(batch)
            starts = list(accumulate(counts[:-1], initial=0))
            sums = np.add.reduceat(self.weights.take(buckets, axis=0), starts, dtype=np.int32)
            letters, words, outline = (sums * values[:, None]).reshape(-1, len(batch), len(ROLES))
            margins = letters + words + outline
            scores += map(Scores._make, (margins * WEIGHT_STEP).tolist())
        return scores

    def save(self, path: Path) -> None:
        from extraction.svm.archive import write_arrays

        write_arrays(path, self.weights, self.make_up, self.evidence)


def load_model(path: str | Path) -> Model:
    """Raises MoyooshiError unless the file is a whole model that this version can read."""
    from extraction.svm.archive import read_arrays

    return Model(*read_arrays(Path(path)))


@cache
def shipped_model() -> Model:
    return load_model(SHIPPED_MODEL)
