"""The paper's features of a text (patterns, named entities, part of speech, conjugation, surface), hashed to buckets.

Only the ends of a long text are read, so each text costs a bounded time, and none nears Sudachi's input limit.
A change here changes what stored weights mean: see FORMAT in archive.py.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from extraction.svm.words import grammar, tokenizer

Hashes = NDArray[np.uint32]

# Few features of the corpus have to share a bucket, and a model with every bucket in use is still under 3 MB.
_BUCKET_BITS = 18
BUCKETS = 1 << _BUCKET_BITS
# A text shows its role in how it opens and closes. Most names are short enough to be read whole.
_HEAD, _TAIL = 28, 20
# How much each family of features counts, by cross-validation.
_LETTERS_SCALE, _WORDS_SCALE, _OUTLINE_SCALE = 0.8, 0.6, 1.0

_EDGE = "\n"
_MIXER = np.uint32(0x9E3779B1)
_PATTERN = re.compile(
    r"(?P<day>\d(?:月 ?\d\d?日?|[/.]\d\d?(?!\d)|-\d\d-\d\d))|(?P<clock>\d(?::\d\d|時))|(?P<year>\d年)|(?P<price>\d円|¥)"
    r"|(?P<phone>\d-\d{4})|(?P<people>\d[名人組歳])|(?P<floor>\d[階f])|(?P<weekday>\([月火水木金土日][)曜・]|曜)"
    r"|(?P<ordinal>第 ?\w{1,3}回|vol\.? ?\d|\d(?:th|st|nd|rd|周年))|(?P<quoted>[「『“《])|(?P<stop>。)|(?P<colon>:)"
    r"|(?P<cast>/[^/]+/)|(?P<address>丁目|番地|〒)|(?P<presenter>presents|pre\.|主催|共催|協力|後援)"
    r"|(?P<occasion>祭|まつり|フェ[スア]|大会|教室|講[座演習]|展|コンサート|ライブ|公演|演奏会|ワークショップ|セミナー|体験"
    r"|live|tour|fes|party|night)"
    r"|(?P<facility>ホール|館|センター|プラザ|劇場|公園|広場|学校|神社|寺|室|会場|グラウンド|ギャラリー|スタジオ|hall)"
)
_SCRIPTS = {"0": "09", "a": "az", "A": "AZ", "あ": "ぁゖ", "ア": "ァヺ", "亜": "㐀鿿"}


class Family(NamedTuple):
    """Features of one kind. `buckets` has a column for each letter, word or trait of the texts, in order."""

    buckets: NDArray[np.intp]
    # For each text: how many columns it has (at least one), and the value of each feature in them.
    counts: NDArray[np.intp]
    values: NDArray[np.float64]


def features_of(texts: Sequence[str]) -> list[Family]:
    """`texts` is not empty."""
    clipped = [_clip(text) for text in texts]
    return [_letters(clipped), _words(clipped), _outline(clipped, texts)]


def _clip(text: str) -> str:
    if len(text) > _HEAD + _TAIL and len(text := " ".join(text.split())) > _HEAD + _TAIL:
        text = f"{text[:_HEAD]}…{text[-_TAIL:]}"
    # The round trip replaces lone surrogates, which Sudachi refuses.
    return " ".join(unicodedata.normalize("NFKC", text).split()).encode(errors="replace").decode() or " "


def _letters(texts: list[str]) -> Family:
    """Surface: runs of one to three letters, and of their scripts (kanji, kana, digit and so on)."""
    joined = f"{_EDGE}{_EDGE.join(texts)}{_EDGE}"
    codes = np.minimum(np.frombuffer(joined.encode("utf-32-le"), "<u4"), 0xFFFF)
    folded, scripts = (table[codes] for table in _letter_tables())
    inside = codes[1:-1] != ord(_EDGE)
    rows = [folded[1:-1], _pair(folded[:-2], folded[1:-1]), _triple(folded), _triple(scripts)]
    return _family(0, np.array(rows)[:, inside], [len(text) for text in texts], _LETTERS_SCALE)


def _words(texts: list[str]) -> Family:
    """Each word's surface, part of speech, named-entity class and conjugation, and its neighbours' parts of speech."""
    tokenize = tokenizer().tokenize
    surfaces, tags, counts = [], [], []
    for text in texts:
        words = tokenize(text)
        for word in words:
            surfaces.append(crc32(word.raw_surface().encode()))
            tags.append(word.part_of_speech_id())
        counts.append(len(words))
    surface = np.array(surfaces, np.uint32)
    part_of_speech, entity, conjugation = grammar()[tags].T
    lasts = np.cumsum(counts) - 1
    place = np.zeros(len(surface), np.uint32)
    place[lasts] = 1
    place[lasts + 1 - counts] += 2
    before = np.where(place & 2, np.uint32(0), np.roll(entity, 1))
    rows = [
        _pair(surface, place & np.uint32(1)),
        surface,
        _pair(part_of_speech, place),
        _pair(before, entity),
        conjugation,
    ]
    return _family(8, np.array(rows), counts, _WORDS_SCALE)


def _outline(texts: list[str], whole_texts: Sequence[str]) -> Family:
    """The text as a whole: its patterns, its length, and how it opens and closes."""
    traits, counts = [], []
    for text, whole in zip(texts, whole_texts, strict=True):
        lower = text.lower()
        own = ["any", f"length{(min(len(whole), 200) ** 2).bit_length()}", "^" + lower[0], "^^" + lower[:2]]
        own += ["$" + lower[-1], "$$" + lower[-2:], "$$$" + lower[-3:]]
        end = len(lower)
        own += sorted({f"{m.lastgroup}{'$' * (m.end() == end)}" for m in _PATTERN.finditer(lower)})
        traits += own
        counts.append(len(own))
    hashes = np.array([[crc32(trait.encode()) for trait in traits]], np.uint32)
    return _family(16, hashes, counts, _OUTLINE_SCALE)


def _family(salt: int, hashes: Hashes, counts: list[int], scale: float) -> Family:
    """Values shrink as a text grows, so that a long text has no louder a voice than a short one."""
    salts = np.arange(salt, salt + len(hashes), dtype=np.uint32)[:, None]
    buckets = (_pair(hashes, salts) * _MIXER) >> (32 - _BUCKET_BITS)
    sizes = np.array(counts, np.intp)
    return Family(buckets.astype(np.intp), sizes, scale / np.sqrt(sizes))


def _pair(first: Hashes, second: Hashes) -> Hashes:
    mixed = (first + np.uint32(1)) * _MIXER
    pair: Hashes = (mixed ^ (mixed >> 15)) + second
    return pair


def _triple(row: Hashes) -> Hashes:
    return _pair(_pair(row[:-2], row[1:-1]), row[2:])


@cache
def _letter_tables() -> tuple[Hashes, Hashes]:
    """For each letter: itself without case or a digit's value, and its script. A sign is a script of its own."""
    folded, scripts = np.arange(0x10000, dtype=np.uint32), np.arange(0x10000, dtype=np.uint32)
    folded[ord("A") : ord("Z") + 1] += ord("a") - ord("A")
    folded[ord("0") : ord("9") + 1] = ord("0")
    for script, ends in _SCRIPTS.items():
        scripts[ord(ends[0]) : ord(ends[1]) + 1] = ord(script)
    scripts[ord("ー")] = ord("ア")
    return folded, scripts
