"""The cues by which a piece of text looks like a name or a venue, and what each one weighs."""

import re

from extraction import lexicon
from extraction.page import HEADED, LINKED, STRESSED, STRUCK
from extraction.step1_parse.emphasis import is_set_large
from extraction.step1_parse.hints import Hints, follows_map_pin
from extraction.step1_parse.lines import Field, Piece
from extraction.step1_parse.outline import Outline
from extraction.step5_label.wording_cues import cues_of_wording

# A piece that scores at least this could name an event. Plain words with no cue either way score 1.
NAME_THRESHOLD = 0.5
# One that scores this has a cue of its own, and one that scores the next is a title, by its tag or its class.
CUED_NAME, PLAIN_TITLE = 1.5, 3.0
# One that scores this may, for want of a better. Below it stand sentences, prices and captioned values.
LEAST_ODD_NAME = -0.7
# At this or under, a piece is a badge, a button or another field's value.
RULED_OUT = -3.0
# A venue needs a cue of its own, since most records have none.
VENUE_THRESHOLD = 1.5

# For each cue, what it adds to a piece as a name and as a venue.
WEIGHTS: dict[str, tuple[float, float]] = {
    "words": (1.0, 0.0),
    "captioned as name": (5.0, -5.0),
    "captioned as content": (0.4, -2.0),
    "captioned as venue": (-4.0, 6.0),
    "captioned as date": (-1.5, 0.0),
    "captioned otherwise": (-4.0, -5.0),
    "heading": (2.5, 0.0),
    "section's heading": (-1.0, 0.0),
    "section's words": (-2.0, -2.0),
    "term": (1.0, 0.0),
    "row header": (-0.8, 0.0),
    "link": (0.9, 0.0),
    "stressed": (1.1, 0.0),
    "large": (1.3, 0.0),
    "picture": (-1.6, -3.0),
    "picture's caption": (-0.3, -1.5),
    "struck": (-0.3, -0.3),
    "named title": (2.2, -0.5),
    "named subtitle": (0.2, -0.5),
    "named place": (-2.5, 2.6),
    "named address": (-2.5, 0.0),
    "named tag": (-2.5, -0.3),
    "named description": (-0.8, -0.5),
    "event word": (1.2, -0.8),
    "quoted": (0.7, -1.0),
    "numbered": (0.6, -1.0),
    "bulleted": (0.3, 0.0),
    "exclaimed": (-0.3, 0.0),
    "edition alone": (-0.6, 0.0),
    "notice": (-0.6, 0.0),
    "body": (-1.5, 0.0),
    "credit": (-1.2, -1.0),
    "work": (0.0, -3.0),
    "badge": (-6.0, -5.0),
    "category": (-2.6, -5.0),
    "furniture": (-5.5, -5.0),
    "price": (-4.0, -4.0),
    "telephone": (-3.5, -4.0),
    "address": (-2.5, 0.0),
    "capacity": (-1.5, -2.0),
    "footnote": (-3.0, -2.0),
    "rest of a remark": (-6.0, -2.0),
    "sentence": (-2.0, -4.0),
    "part of a sentence": (-1.5, 0.0),
    "clause": (0.0, -2.0),
    "long": (-1.5, -4.0),
    "very long": (-2.0, -4.0),
    "one letter": (-3.0, -3.0),
    "presenter": (-1.8, -3.0),
    "cast": (-1.2, -1.0),
    "own caption": (-0.9, -1.0),
    "bracketed": (-0.8, 0.0),
    "beside a time": (-0.3, 0.0),
    "closing days": (-3.0, -3.0),
    "weather": (-3.0, -3.0),
    "place ending": (-1.6, 2.4),
    "place opening": (-0.4, 2.0),
    "place word": (0.0, 0.8),
    "place mark": (-3.0, 3.0),
}

_FIELD_CUES = {
    Field.NAME: "captioned as name",
    Field.CONTENT: "captioned as content",
    Field.DATE: "captioned as date",
    Field.TIME: "captioned as date",
}
# Under any other caption a text is no name, whatever its words.
_SETTLED = tuple(field for field in Field if field not in _FIELD_CUES)
_HINTS = Hints(
    subtitle=r"sub[-_]?(?:title|ttl)|(?<![a-z])sub(?![a-z])|catch|copy",
    address=r"address|addr|contact|inquiry",
    place=r"place|venue|location|kaijo|basho|(?<![a-z])(?:hall|spot|room|pin(?![a-z])|area(?![a-z_-]))",
    tag=r"categ|(?<![a-z])(?:cate?|tags?|icon?(?![-_](?:list|box|text))|btn|new|kind|chip)(?![a-z])|kana|ruby|badge|genre|status|(?<!accordion-)button",
    description=r"desc|summary|excerpt|lead|note|comment|price|(?<![a-z])(?:fee|cast)(?![a-z])",
    title=r"title|ttl|(?<![a-z])(?:tit|name)(?![a-z])|midashi|headline|heading|subject",
)
_UNFINISHED = re.compile(r"[はのを、](?:$|\d+月)")
_LABELS = ("badge", "category", "furniture")
# Performers are listed as A / B / C, and a line's opening shows it.
_SLASHES_IN_CAST, _OPENING_LENGTH = 2, 500


def cues_of(piece: Piece) -> list[str]:
    if piece.field in _SETTLED:
        return [_cue_of_settled(piece)]
    return ["words", *_cues_of_place(piece), *cues_of_wording(piece.text)]


def weigh(piece: Piece) -> None:
    if piece.field in _SETTLED:
        piece.as_name, piece.as_venue = WEIGHTS[_cue_of_settled(piece)]
        return
    as_name, as_venue = WEIGHTS["words"]
    wording = cues_of_wording(piece.text)
    for cue in _cues_of_place(piece) + wording:
        for_name, for_venue = WEIGHTS[cue]
        as_name += for_name
        as_venue += for_venue
    piece.as_name, piece.as_venue = as_name, as_venue
    piece.is_label = bool(wording) and wording[0] in _LABELS


def _cue_of_settled(piece: Piece) -> str:
    return "captioned as venue" if piece.field is Field.VENUE else "captioned otherwise"


def _cues_of_place(piece: Piece) -> list[str]:
    cues = []
    line, marks, holder = piece.line, piece.node.marks, piece.line.block.label
    if piece.field and not (piece.field is Field.NAME and _is_button(piece.text)):
        cues.append(_FIELD_CUES[piece.field])
    if marks & HEADED:
        cues.append("section's heading" if Outline.is_generic(line.text) else "heading")
    elif not piece.field and _reads_as_heading(line.text):
        cues.append("section's heading")
    elif holder in ("dt", "caption", "summary"):
        cues.append("term")
    elif holder == "th" and not piece.field:
        cues.append("row header")
    if marks & LINKED:
        cues.append("link")
    if not line.mentions and not marks & HEADED and _lists_cast(line.text[:_OPENING_LENGTH]):
        cues.append("cast")
    if marks & STRESSED:
        cues.append("stressed")
    if not marks & HEADED and is_set_large(piece.node):
        cues.append("large")
    if holder == "figcaption":
        cues.append("picture's caption")
    if marks & STRUCK:
        cues.append("struck")
    if line.is_picture:
        cues.append("picture")
    elif line.node is piece.node and not marks & HEADED and follows_map_pin(piece.node):
        cues.append("named place")
    elif hint := _HINTS.nearest(piece.node):
        cues.append(f"named {hint}")
    if line.mentions and line.text[-1] == "。" and "。" not in piece.text and _UNFINISHED.search(piece.text):
        cues.append("part of a sentence")
    elif line.mentions and piece.text[0] in "はに" and "※" in line.text:  # ※15日は…, less its date.
        cues.append("rest of a remark")
    if line.has_time and not line.dating:
        cues.append("beside a time")
    return cues


def _is_button(text: str) -> bool:
    """A column of names holds もっと見る too, where a day has many."""
    return cues_of_wording(text) == ["furniture"] and not lexicon.EVENT_WORD.search(text)


def _reads_as_heading(text: str) -> bool:
    """今月のイベント, in whatever tag. コンサート alone may be a name."""
    return "の" in text and Outline.is_generic(text) and lexicon.LISTS_EVENTS.search(text) is not None


def _lists_cast(text: str) -> bool:
    return text.count("/") + text.count("／") >= _SLASHES_IN_CAST
