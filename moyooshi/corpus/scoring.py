"""A corpus's scores. As in the first paper, precision and recall are averaged over pages, and F comes from those."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, harmonic_mean
from typing import NamedTuple

from extraction.records import Record
from extraction.svm.model import Model
from moyooshi.corpus.files import LabelledPage
from moyooshi.corpus.matching import Measure, match


class Score(NamedTuple):
    precision: float
    recall: float

    @property
    def f(self) -> float:
        return float(harmonic_mean(self))


@dataclass(frozen=True, slots=True)
class Report:
    """A kind of page that the corpus lacks has no scores."""

    listing: dict[Measure, Score]
    detail: dict[Measure, Score]
    # The share of the pages without events on which none was invented.
    negative: float | None


def score(pages: Sequence[LabelledPage], finds: Mapping[str, Sequence[Record]]) -> Report:
    """`finds` holds each page's records under its name."""

    def scores_of(kind: str) -> dict[Measure, Score]:
        of_kind = [page for page in pages if page.label.kind == kind]
        return {measure: _averaged(of_kind, finds, measure) for measure in Measure if of_kind}

    negatives = (page for page in pages if page.label.kind == "negative")
    clean = [not match(page.label, finds[page.name], Measure.EVENT).wrong for page in negatives]
    return Report(scores_of("listing"), scores_of("detail"), fmean(clean) if clean else None)


def text_accuracy(page: LabelledPage, model: Model) -> float:
    """The share of the page's text nodes that get their labelled role."""
    scores = model.scores([text for _, text in page.texts])
    hits = [of_text.role == role for of_text, (role, _) in zip(scores, page.texts, strict=True)]
    return fmean(hits) if hits else 1.0


def _averaged(pages: list[LabelledPage], finds: Mapping[str, Sequence[Record]], measure: Measure) -> Score:
    outcomes = [match(page.label, finds[page.name], measure) for page in pages]
    return Score(fmean(outcome.precision for outcome in outcomes), fmean(outcome.recall for outcome in outcomes))
