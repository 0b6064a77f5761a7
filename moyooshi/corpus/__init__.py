"""Labelled pages: reading them, learning from them and scoring against them."""

from moyooshi.corpus.files import LabelledPage, load_pages, load_sites, load_vocabulary
from moyooshi.corpus.labels import CorpusError
from moyooshi.corpus.learning import DEFAULT_FOLDS, fold_models, learn
from moyooshi.corpus.matching import Measure, match
from moyooshi.corpus.scoring import Report, score

__all__ = [
    "DEFAULT_FOLDS", "CorpusError", "LabelledPage", "Measure", "Report",
    "fold_models", "learn", "load_pages", "load_sites", "load_vocabulary", "match", "score",
]  # fmt: skip
