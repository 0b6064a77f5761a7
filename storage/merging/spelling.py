"""Cuts a name or venue into pieces of one script, and finds which pieces another text lacks. Linear in the text."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from storage.keys import fold_kana

# Two texts are compared by their openings, which tell enough.
_COMPARED_LETTERS = 120
_VARIANTS = {
    "まつり|祭り": "祭",
    "おどり|踊り": "踊",
    "こども|子ども": "子供",
    "お話し?": "おはなし",
    "ふぇすてぃ(?:ば|ゔぁ)る|ふぇすた": "ふぇす",
    "ひろば": "広場",
    "つどい": "集い",
    "もちつき|餅搗き": "餅つき",
    "出初め": "出初",
    "例大祭": "例祭",
    "篭": "籠",
    "燈": "灯",
    "國": "国",
    "鑑賞": "観賞",
    "(?<=[一-鿿])[ゖゕけが](?=[一-鿿])": "",
}
_VARIANT = re.compile("|".join(f"({pattern})" for pattern in _VARIANTS))
_USUAL = list(_VARIANTS.values())
_DIGITS = "〇一二三四五六七八九"
_KANJI_NUMBER = re.compile("(?<=第)[一-九十]{1,3}|[一-九十]{1,3}(?=(?:・[一-九十])*丁目)".replace("一-九", _DIGITS))
_PIECE = re.compile(r"[一-鿿々]+|[ぁ-ゖー]+|\d+|[^\W\d_一-鿿々ぁ-ゖー]+")
_PARTICLES = frozenset([*"のとやでをにはがへー", "in", "at", "および"])


@lru_cache(maxsize=1024)
def spell(text: str) -> str:
    """Width, case, kana and the commonest variants aside."""
    text = fold_kana(unicodedata.normalize("NFKC", text[:_COMPARED_LETTERS]).casefold())
    text = _VARIANT.sub(lambda match: _USUAL[(match.lastindex or 1) - 1], text.replace("\u200b", ""))
    return _KANJI_NUMBER.sub(lambda match: str(_number(match[0])), text)


def any_of(words: str) -> re.Pattern[str]:
    """A pattern for spelt text, from words parted by spaces. The longest that fits wins."""
    return re.compile("|".join(sorted(map(spell, words.split()), key=len, reverse=True)))


def pieces_of(text: str) -> tuple[str, ...]:
    return tuple(piece for piece in _PIECE.findall(text) if piece not in _PARTICLES)


def lacking(pieces: Iterable[str], text: str) -> list[str]:
    """The stretches of these pieces that the text does not hold, in any order."""
    stretches = []
    for piece in pieces:
        if piece not in text:
            size = _gram_size(piece)
            letters = list(piece)
            for start in range(len(piece) - size + 1):
                if piece[start : start + size] in text:
                    letters[start : start + size] = " " * size
            stretches += "".join(letters).split()
    return [stretch for stretch in stretches if stretch not in _PARTICLES]


def weight(pieces: Iterable[str]) -> float:
    """How much they tell, in kanji. A kana or a Latin letter tells half as much."""
    return sum([len(piece) if _is_kanji(piece) else len(piece) / 2 for piece in pieces])


def ends(pieces: Iterable[str]) -> set[str]:
    """A word added before or after a piece leaves one of its ends as it was."""
    found = set()
    for piece in pieces:
        size = _gram_size(piece)
        found |= {piece[:size], piece[-size:]}
    return found


def _gram_size(piece: str) -> int:
    return 2 if _is_kanji(piece) else 3


def _is_kanji(piece: str) -> bool:
    return piece[0] >= "一" or piece[0] == "々"


def _number(kanji: str) -> int:
    tens, ten, ones = kanji.rpartition("十")
    return (_DIGITS.find(tens[:1] or "一") * 10 if ten else 0) + _DIGITS.find(ones[:1] or "〇")
