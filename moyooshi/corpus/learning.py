"""Models from labelled pages: one from them all, or one for each fold of a cross-validation."""

from collections.abc import Iterator, Sequence

from extraction.svm.model import Model
from extraction.svm.training import EventRoles, Example, train_model
from moyooshi.corpus.files import LabelledPage
from moyooshi.corpus.labels import CorpusError, LabelledTexts

DEFAULT_FOLDS = 5
# The vocabulary is weighed as one large site, times this. Chosen by cross-validation.
_VOCABULARY_WEIGHT = 0.5


def learn(pages: Sequence[LabelledPage], vocabulary: LabelledTexts = (), base: Model | None = None) -> Model:
    """From scratch, unless there is a `base` to learn on top of."""
    examples = [example for page in pages for example in _examples(page)]
    examples += [Example("", role, text, _VOCABULARY_WEIGHT) for role, text in vocabulary]
    if len(set(examples)) < 2:
        raise CorpusError("the pages hold too little text to learn from")
    events = [
        EventRoles(page.site, [role for role, _ in event.texts])
        for page in pages
        for event in page.label.events
        if not event.optional
    ]
    return train_model(examples, events, base)


def fold_models(
    pages: Sequence[LabelledPage], vocabulary: LabelledTexts = (), folds: int = DEFAULT_FOLDS
) -> Iterator[tuple[Model, list[LabelledPage]]]:
    """Each fold's pages, with a model learned from scratch on the other sites. Every page is held out once."""
    sites = sorted({page.site for page in pages})
    if len(sites) < 2:
        raise CorpusError("cross-validation needs pages of at least two sites (a page is named SITE--PAGE.html)")
    for fold in range(min(folds, len(sites))):
        held_out = set(sites[fold::folds])
        model = learn([page for page in pages if page.site not in held_out], vocabulary)
        yield model, [page for page in pages if page.site in held_out]


def _examples(page: LabelledPage) -> Iterator[Example]:
    """Each text node, and the bare names and venues too: the joined method asks about texts cut from their captions."""
    events = page.label.events
    bare = [("name", event.name) for event in events] + [("venue", event.venue or "") for event in events]
    return (Example(page.site, role, text) for role, text in (*page.texts, *bare) if text)
