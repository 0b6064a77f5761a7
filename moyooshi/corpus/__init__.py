"""Labelled pages: reading them, learning from them and scoring against them."""

from moyooshi.corpus.files import LabelledPage, load_pages, load_sites, load_vocabulary
from moyooshi.corpus.labels import CorpusError, Label, LabelledEvent
from moyooshi.corpus.learning import DEFAULT_FOLDS, fold_models, learn
from moyooshi.corpus.matching import Measure, Outcome, match
from moyooshi.corpus.scoring import Report, Score, score, text_accuracy

__all__ = [
    "DEFAULT_FOLDS", "CorpusError", "Label", "LabelledEvent", "LabelledPage", "Measure", "Outcome", "Report", "Score",
    "fold_models", "learn", "load_pages", "load_sites", "load_vocabulary", "match", "score", "text_accuracy",
]  # fmt: skip
