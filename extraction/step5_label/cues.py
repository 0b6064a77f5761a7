"""The cues by which a piece of text looks like a name or a venue, and what each one weighs."""

import re

from extraction import lexicon
from extraction.dates import Kind
from extraction.page import HEADED, LINKED, STRESSED, STRUCK
from extraction.step1_parse.hints import nearest_hint
from extraction.step1_parse.lines import Field, Piece

# A piece that scores at least this could name an event. Plain words with no cue either way score 1.
NAME_THRESHOLD = 0.5
# One that scores this may, for want of a better. Below it stand sentences, prices and captioned values.
LEAST_ODD_NAME = -0.7
# A venue needs a cue of its own, since most records have none.
VENUE_THRESHOLD = 1.5

# For each cue, what it adds to a piece as a name and as a venue.
WEIGHTS: dict[str, tuple[float, float]] = {
    "words": (1.0, 0.0),
    "captioned as name": (5.0, -5.0),
    "captioned as content": (0.4, -2.0),
    "captioned as venue": (-5.0, 6.0),
    "captioned as date": (-1.5, 0.0),
    "captioned otherwise": (-5.0, -5.0),
    "heading": (2.5, 0.0),
    "term": (1.0, 0.0),
    "row header": (-0.8, 0.0),
    "link": (0.9, 0.0),
    "stressed": (0.6, 0.0),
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
    "badge": (-6.0, -5.0),
    "category": (-2.6, -5.0),
    "furniture": (-5.5, -5.0),
    "price": (-4.0, -4.0),
    "telephone": (-3.5, -4.0),
    "address": (-2.5, 0.0),
    "footnote": (-3.0, -2.0),
    "sentence": (-2.0, -4.0),
    "clause": (0.0, -2.0),
    "long": (-1.5, -4.0),
    "very long": (-2.0, -4.0),
    "one letter": (-3.0, -3.0),
    "presenter": (-1.8, -3.0),
    "cast": (-1.2, -1.0),
    "own caption": (-0.9, -1.0),
    "bracketed": (-0.8, 0.0),
    "beside a time": (-0.3, 0.0),
    "weather": (-3.0, -3.0),
    "place ending": (-1.6, 2.4),
    "place word": (0.0, 0.8),
    "place mark": (-3.0, 3.0),
}

_FIELD_CUES = {
    Field.NAME: "captioned as name",
    Field.CONTENT: "captioned as content",
    Field.VENUE: "captioned as venue",
    Field.DATE: "captioned as date",
    Field.TIME: "captioned as date",
}
_HINT = re.compile(
    r"(?P<subtitle>sub[-_]?(?:title|ttl)|(?<![a-z])sub(?![a-z])|catch|copy)"
    r"|(?P<address>address|addr)"
    r"|(?P<place>place|venue|location|kaijo|basho|(?<![a-z])(?:hall|spot|room|pin(?![a-z])|area(?![a-z_-])))"
    r"|(?P<tag>categ|(?<![a-z])(?:cate?|tags?|icon?|btn|new)(?![a-z])|kana|ruby|badge|genre|status|button)"
    r"|(?P<description>desc|summary|excerpt|lead|note|comment|price|(?<![a-z])(?:fee|cast)(?![a-z]))"
    r"|(?P<title>title|ttl|(?<![a-z])(?:tit|name)(?![a-z])|midashi|headline|heading|subject)"
)
_SENTENCE = re.compile(r"。.|(?:ます|ました|です|でした|ません|ください|下さい|しょう|せんか)[。!！?？♪\W]*$|.{14}。$")
_ANNOUNCES = re.compile(r"^[^。]{3,60}(?:(?:開催|実施)(?:いた|致)?(?:します|されます)|を行います|を開きます)[!！]*$")
_CLAUSE = re.compile(r"[を！!？?]|[一-龥](?:する|した|な|る|う)[一-龥ァ-ヶ]|株式会社|ホームページ|[館寺所]蔵|\d日")
_FOOTNOTE = re.compile(r"[※＊*→⇒]|[(（]注")
_PRESENTER = re.compile(
    r"(?:presents?|pre\.|主催|企画|共催|実行委員会|協議会|事務局|[^放]課|株式会社)\W*$", re.IGNORECASE
)
_QUOTED = re.compile(r"[「『“\"《].+[」』”\"》]")
_NUMBERED = re.compile(r"第\s?[\d一二三四五六七八九十百]+\s?[回期]|vol\.?\s?\d", re.IGNORECASE)
_OWN_CAPTION = re.compile(r"[^:：\s]{1,8} ?[:：]|[\[【][^\]】]{1,12}[\]】]$")
_WEATHER = re.compile("[雨荒]天|小雨|予備日|順延")
_PLACE_MARK = re.compile(r"📍|[@＠]|於[\s:：いて]?|at [A-Z一-龥]|in [一-龥]")
_PARENTHESES = re.compile(r"[(（][^()（）]*[)）]?$")
_EDGES = "-【】[]［］()（）<>＜＞《》〈〉■□●○◆◇★☆・!！ "


def cues_of(piece: Piece) -> list[str]:
    return ["words", *_cues_of_place(piece), *_cues_of_wording(piece.text)]


def weigh(piece: Piece) -> None:
    for cue in cues_of(piece):
        as_name, as_venue = WEIGHTS[cue]
        piece.is_label |= cue in ("badge", "category", "furniture")
        piece.as_name += as_name
        piece.as_venue += as_venue


def _cues_of_place(piece: Piece) -> list[str]:
    cues = []
    node, marks = piece.node, piece.node.marks
    if piece.field:
        cues.append(_FIELD_CUES.get(piece.field, "captioned otherwise"))
    if marks & HEADED:
        cues.append("heading")
    elif piece.line.block.label in ("dt", "caption", "summary"):
        cues.append("term")
    elif piece.line.block.label == "th" and not piece.field:
        cues.append("row header")
    if marks & LINKED:
        cues.append("link")
    line = piece.line
    if not line.mentions and not marks & HEADED and line.text.count("/") + line.text.count("／") >= 2:
        cues.append("cast")
    if marks & STRESSED:
        cues.append("stressed")
    if line.block.label == "figcaption":
        cues.append("picture's caption")
    if marks & STRUCK:
        cues.append("struck")
    if node.label == "img":
        cues.append("picture")
    elif hint := nearest_hint(node, _HINT):
        cues.append(f"named {hint.lastgroup}")
    if piece.line.mentions and not piece.line.dating and any(m.kind is Kind.TIME for m in piece.line.mentions):
        cues.append("beside a time")
    return cues


def _cues_of_wording(text: str) -> list[str]:
    if len(text) > 120:
        return ["sentence", "long", "very long"] if "。" in text else ["long", "very long"]
    bare = text.strip(_EDGES)
    if len(bare) <= 16:
        if lexicon.BADGE.fullmatch(bare) or lexicon.HOLIDAY.fullmatch(bare):
            return ["badge"]
        if lexicon.CATEGORY.fullmatch(bare):
            return ["category"]
    if len(text) <= 40 and lexicon.FURNITURE.search(text):
        return ["furniture"]
    cues = [
        cue
        for cue, found in (
            ("event word", lexicon.EVENT_WORD.search(text)),
            ("quoted", _QUOTED.search(text)),
            ("numbered", _NUMBERED.search(text)),
            ("price", lexicon.PRICE.search(text)),
            ("telephone", lexicon.PHONE.search(text)),
            ("address", lexicon.ADDRESS.search(text)),
            ("footnote", _FOOTNOTE.match(text)),
            ("sentence", _SENTENCE.search(text) and not _ANNOUNCES.search(text)),
            ("clause", _CLAUSE.search(text)),
            ("long", len(text) > 70),
            ("one letter", len(bare) < 2),
            ("presenter", _PRESENTER.search(text)),
            ("own caption", _OWN_CAPTION.match(text)),
            ("bracketed", _PARENTHESES.match(text)),
            ("weather", _WEATHER.search(text)),
            ("place mark", _PLACE_MARK.match(text)),
        )
        if found
    ]
    if lexicon.PLACE_WORD.search(text):
        outside = _PARENTHESES.sub("", text).strip() or bare
        cues.append("place ending" if lexicon.PLACE_ENDING.search(outside) else "place word")
    return cues
