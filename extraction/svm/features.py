"""The paper's features of a text (patterns, named entities, part of speech, conjugation, surface), hashed to buckets.

Only the ends of a long text are read, so each text costs a bounded time, and none nears Sudachi's input limit.
A change here changes what stored weights mean: see FORMAT in archive.py.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import chain
from math import sqrt
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from extraction.svm.words import grammar_of, tokenizer

Hashes = NDArray[np.uint32]

# Few features of the corpus have to share a bucket, and a model with every bucket in use is still under 3 MB.
_BUCKET_BITS = 18
BUCKETS = 1 << _BUCKET_BITS
# A text shows its role in how it opens and closes. Most names are short enough to be read whole.
_HEAD, _TAIL = 28, 20
# How much each family of features counts, by cross-validation.
_LETTERS_SCALE, _WORDS_SCALE, _OUTLINE_SCALE = 0.8, 0.6, 1.0

_EDGE = "\n"
# Hashes by multiplication. The rows weigh the letter and the script before a letter, its own, and those after it.
_RUNS = np.array(
    [
        [0, 0x9E3779B1, 0x85EBCA6B, 0],
        [0, 0, 0, 0xC2B2AE35],
        [0x27D4EB2F, 0x165667B1, 0xCC9E2D51, 0],
        [0, 0, 0, 0x1B873593],
        [0, 0, 0x7FEB352D, 0],
        [0, 0, 0, 0x846CA68B],
    ],
    np.uint32,
)
_FEATURES_OF_A_LETTER, _FEATURES_OF_A_WORD = _RUNS.shape[1], 5
# A word's features are hashed apart by where it stands in its text.
_FIRST, _LAST, _INNER = crc32(b"first"), crc32(b"last"), crc32(b"inner")
_PATTERN = re.compile(
    r"(?![ぁ-ほみ-んー ])"  # Turns most letters away at once.
    r"(?:(?P<day>\d(?:月 ?\d\d?日?|[/.]\d\d?(?!\d)|-\d\d-\d\d))|(?P<clock>\d(?::\d\d|時))"
    r"|(?P<year>\d年)|(?P<price>\d円|¥)"
    r"|(?P<phone>\d-\d{4})|(?P<people>\d[名人組歳])|(?P<floor>\d[階f])|(?P<weekday>\([月火水木金土日][)曜・]|曜)"
    r"|(?P<ordinal>第 ?\w{1,3}回|vol\.? ?\d|\d(?:th|st|nd|rd|周年))|(?P<quoted>[「『“《])|(?P<stop>。)|(?P<colon>:)"
    r"|(?P<cast>/[^/]+/)|(?P<address>丁目|番地|〒)|(?P<presenter>presents|pre\.|主催|共催|協力|後援)"
    r"|(?P<occasion>祭|まつり|フェ[スア]|大会|教室|講[座演習]|展|コンサート|ライブ|公演|演奏会|ワークショップ|セミナー|体験"
    r"|live|tour|fes|party|night)"
    r"|(?P<facility>ホール|館|センター|プラザ|劇場|公園|広場|学校|神社|寺|室|会場|グラウンド|ギャラリー|スタジオ|hall))"
)
_SCRIPTS = {"0": "09", "a": "az", "A": "AZ", "あ": "ぁゖ", "ア": "ァヺ", "亜": "㐀鿿"}


class Features(NamedTuple):
    """In stretches: those of each text's letters, then those of each one's words, then those of each one's outline."""

    buckets: Hashes
    # For each stretch: how many features it has (at least one), and the value of each.
    counts: list[int]
    values: NDArray[np.float64]


def features_of(texts: Sequence[str]) -> Features:
    """`texts` is not empty. Values shrink as a text grows, so that a long text has no louder a voice than a short one.

    Most pages have few texts, and then each call of numpy costs more than its work. So there are few such calls.
    """
    clipped = list(map(_clip, texts))
    words, outlines = list(map(_words, clipped)), list(map(_outline, clipped, texts))
    hashes = np.concatenate((_letters(clipped), np.fromiter(chain(*words, *outlines), np.uint32)))
    counts = [_FEATURES_OF_A_LETTER * len(text) for text in clipped] + list(map(len, words + outlines))
    values = [_LETTERS_SCALE / sqrt(len(text)) for text in clipped]
    values += [_WORDS_SCALE / sqrt(len(of_text) / _FEATURES_OF_A_WORD) for of_text in words]
    values += [_OUTLINE_SCALE / sqrt(len(of_text)) for of_text in outlines]
    hashes >>= 32 - _BUCKET_BITS
    return Features(hashes, counts, np.array(values))


def _clip(text: str) -> str:
    if len(text) > _HEAD + _TAIL and len(text := " ".join(text.split())) > _HEAD + _TAIL:
        text = f"{text[:_HEAD]}…{text[-_TAIL:]}"
    # The round trip replaces lone surrogates, which Sudachi refuses.
    return " ".join(unicodedata.normalize("NFKC", text).split()).encode(errors="replace").decode() or " "


def _letters(texts: list[str]) -> Hashes:
    """Surface: runs of one to three letters, and of their scripts (kanji, kana, digit and so on)."""
    codes = np.frombuffer(f"{_EDGE}{_EDGE.join(texts)}{_EDGE}".encode("utf-32-le"), "<u4")
    letters = _letter_table().take(codes, axis=0, mode="clip")
    windows = np.concatenate((letters[:-2], letters[1:-1], letters[2:]), axis=1)
    hashes: Hashes = (windows[codes[1:-1] != ord(_EDGE)] @ _RUNS).ravel()
    return hashes


def _words(text: str) -> list[int]:
    """Each word's surface, part of speech, named-entity class and conjugation, and the class of the word before."""
    words = tokenizer().tokenize(text)
    hashes: list[int] = []
    before, opens, last = 0, _FIRST, len(words) - 1
    for place, word in enumerate(words):
        surface, closes = crc32(word.raw_surface().encode()), _LAST if place == last else _INNER
        part_of_speech, entity, conjugation, as_before = grammar_of(word.part_of_speech_id())
        hashes += (surface, surface ^ closes, part_of_speech ^ opens ^ closes, before ^ entity, conjugation)
        before, opens = as_before, 0
    return hashes


def _outline(text: str, whole: str) -> list[int]:
    """The text as a whole: its patterns, its length, and how it opens and closes."""
    lower, end = text.lower(), len(text)
    length = (min(len(whole), 200) ** 2).bit_length()
    traits = {f"{match.lastgroup}{'$' * (match.end() == end)}" for match in _PATTERN.finditer(lower)}
    ends = f"^{lower[0]}", f"^^{lower[:2]}", f"${lower[-1]}", f"$${lower[-2:]}", f"$$${lower[-3:]}"
    return [crc32(trait.encode(), _FIRST) for trait in ("any", f"length{length}", *ends, *sorted(traits))]


@cache
def _letter_table() -> NDArray[np.uint16]:
    """For each letter: itself without case or a digit's value, and its script. A sign is a script of its own."""
    folded, scripts = np.arange(0x10000, dtype=np.uint16), np.arange(0x10000, dtype=np.uint16)
    folded[ord("A") : ord("Z") + 1] += ord("a") - ord("A")
    folded[ord("0") : ord("9") + 1] = ord("0")
    for script, ends in _SCRIPTS.items():
        scripts[ord(ends[0]) : ord(ends[1]) + 1] = ord(script)
    scripts[ord("ー")] = ord("ア")
    return np.column_stack((folded, scripts))
