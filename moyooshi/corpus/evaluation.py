"""Every method's scores on a corpus, out-of-fold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from extraction.dates import Schedule
from extraction.page import build_page
from extraction.parsing import parse_html
from extraction.reading import read_records
from extraction.records import Record
from extraction.svm.method import svm_records
from extraction.svm.model import Model
from extraction.tree_method import tree_blocks
from moyooshi.corpus.files import LabelledPage
from moyooshi.corpus.labels import LabelledTexts
from moyooshi.corpus.learning import DEFAULT_FOLDS, fold_models
from moyooshi.corpus.scoring import Report, score, text_accuracy


def _tree(page: LabelledPage, _: Model) -> list[Record]:
    return [Record(None, Schedule(), texts=texts) for texts in tree_blocks(parse_html(page.html, page.label.url))]


def _svm(page: LabelledPage, model: Model) -> list[Record]:
    return svm_records(build_page(parse_html(page.html, page.label.url), whole_menus=True), model, page.label.as_of)


def _joined(page: LabelledPage, model: Model | None) -> list[Record]:
    return read_records(page.html, page.label.url, page.label.as_of, model)


METHODS: dict[str, Callable[[LabelledPage, Model], list[Record]]] = {
    "tree": _tree,
    "SVM": _svm,
    "joined, no SVM": lambda page, _: _joined(page, None),
    "joined": _joined,
}


@dataclass(frozen=True, slots=True)
class Evaluation:
    reports: dict[str, Report]
    # The SVM's accuracy per text node, averaged over pages as in the paper.
    text_accuracy: float
    folds: int


def evaluate_methods(
    pages: Sequence[LabelledPage], vocabulary: LabelledTexts = (), folds: int = DEFAULT_FOLDS
) -> Evaluation:
    finds: dict[str, dict[str, list[Record]]] = {name: {} for name in METHODS}
    accuracies = []
    folds_run = 0
    for model, held_out in fold_models(pages, vocabulary, folds):
        folds_run += 1
        for page in held_out:
            accuracies.append(text_accuracy(page, model))
            for name, method in METHODS.items():
                finds[name][page.name] = method(page, model)
    return Evaluation({name: score(pages, finds[name]) for name in METHODS}, fmean(accuracies), folds_run)
