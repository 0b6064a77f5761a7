"""The SVM's second opinion on the pieces whose role the cues leave open."""

from operator import attrgetter

from extraction.step1_parse.lines import Field, Piece
from extraction.step5_label.cues import CUED_NAME, LEAST_ODD_NAME
from extraction.svm.model import Model

# The SVM sees a record's first pieces only, and a name that leads its rivals by this much needs no second opinion.
_SVM_REACH, _SURE_LEAD = 10, 1.5
# On a new site the odds of a name or a venue are even a little under a margin of 0, so the vote counts from there.
_NEUTRAL_NAME, _NEUTRAL_VENUE = -0.4, -0.4
# The SVM's vote is worth about as much as one strong cue, and never more. Fewer cues speak of venues.
_LARGEST_VOTE, _VENUE_VOTE_WEIGHT = 1.5, 1.5
# Against a cue that speaks against a venue, the vote counts for less.
_VOTE_WEIGHT_AGAINST_CUES = 0.5
_LEAST_POSSIBLE_NAME = LEAST_ODD_NAME - 1
_field = attrgetter("field")
_OPEN_FIELDS = (None, Field.CONTENT, Field.DATE, Field.TIME)


def add_votes(records: list[list[Piece]], model: Model) -> None:
    pieces = [piece for of_record in records for piece in _in_doubt(of_record)]
    texts = list(dict.fromkeys(piece.text.strip("()（）") for piece in pieces))
    scores = dict(zip(texts, model.scores(texts) if texts else (), strict=True))
    for piece in pieces:
        margins = scores[piece.text.strip("()（）")]
        weight = _VENUE_VOTE_WEIGHT if piece.as_venue >= 0 else _VOTE_WEIGHT_AGAINST_CUES
        piece.as_name += _vote(margins.name - _NEUTRAL_NAME)
        piece.as_venue += _vote(margins.venue - _NEUTRAL_VENUE) * weight


def _in_doubt(pieces: list[Piece]) -> list[Piece]:
    """The pieces whose role the cues leave open. Captions and plain titles spare the SVM most of its work."""
    open_ = [p for p in pieces[:_SVM_REACH] if p.field in _OPEN_FIELDS and not p.is_label and not p.line.is_picture]
    if not open_ or (len(open_) == 1 and open_[0].as_name >= CUED_NAME):
        return []
    best = max([piece.as_name for piece in open_])
    least = max(best - _SURE_LEAD, _LEAST_POSSIBLE_NAME)
    rivals = [piece for piece in open_ if piece.as_name >= least]
    if len(rivals) == 1 and best >= CUED_NAME:
        rivals = []
    if Field.VENUE in map(_field, pieces):
        return rivals
    return [p for p in open_ if p in rivals or (p.as_venue > 0 and p.as_name < best)]


def _vote(margin: float) -> float:
    return max(-_LARGEST_VOTE, min(margin, _LARGEST_VOTE))
