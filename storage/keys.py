"""Spellings under which equal things are equal. Keys are stored: changing one needs a migration that recomputes it."""

import re
import unicodedata
from functools import lru_cache
from hashlib import sha256
from urllib.parse import unquote, urlsplit

_BADGE_WORDS = "中止|延期|満員|満席|完売|締切|締め切り|終了|募集中|受付中|残りわずか|残席|new|新着|更新|soldout"
# These make a badge only with no other word beside them: (小学生募集) tells two events apart.
_BOOKING_WORDS = (
    "募集|受付|受け付け|申込み?|申し込み|予約|先着|抽選|定員|キャンセル待ち|再掲|無料|第?[0-9一二三四]次|追加|再|参加者?|"
    "入場|事前|当日|好評|期間|延長|開始|不要|要|制|順|[・/!]"
)
_INSIDE = "[^】\\])>〉》≫]{0,8}"
_BADGE = re.compile(rf"[【\[(<〈《≪](?:{_INSIDE}(?:{_BADGE_WORDS}){_INSIDE}|(?:{_BOOKING_WORDS}){{1,6}})[】\])>〉》≫]")
_ELLIPSES = ("..", "・・・", "⋯")
# Most addresses have nothing to unescape or to drop, and need none of urlsplit's care.
_PLAIN_URL = re.compile(r"https?://(?:www\.)?+([a-z0-9.:-]{1,300})(/[\w./~-]*)", re.ASCII)
_INDEX_FILE = re.compile(r"/(?:index\.(?:s?html?|php))?$")
_KATAKANA_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
# PostgreSQL cannot index a value of more than about 2,700 bytes.
_LONGEST_KEY = 400
# A site's pages repeat their names and venues, and each is asked for more than once.
_REMEMBERED = 1024


@lru_cache(maxsize=_REMEMBERED)
def search_key(text: str) -> str:
    """Width, case, spaces and the choice of kana aside."""
    return fold_kana("".join(_fold(text).split()))


def fold_kana(text: str) -> str:
    return text.translate(_KATAKANA_TO_HIRAGANA)


def without_badges(name: str) -> str:
    return _BADGE.sub(" ", _fold(name))


@lru_cache(maxsize=_REMEMBERED)
def name_key(name: str) -> str:
    """Width, case, spaces, punctuation and badges such as 【満員御礼】 aside."""
    folded = "".join(_fold(name).split())
    return (_letters(_BADGE.sub("", folded)) or folded)[:_LONGEST_KEY]


@lru_cache(maxsize=_REMEMBERED)
def is_cut_short(name: str) -> bool:
    return _fold(name).rstrip(" ])」』").endswith(_ELLIPSES)


@lru_cache(maxsize=_REMEMBERED)
def venue_key(venue: str | None) -> str:
    return _letters(_fold(venue or ""))


def url_key(url: str) -> str:
    """Scheme, fragment, escapes and a final slash or index.html aside: what a redirect usually changes."""
    if plain := _PLAIN_URL.fullmatch(url):
        return f"{plain[1]}/{digest(_INDEX_FILE.sub('', plain[2]).encode())}"
    parts = urlsplit(url)
    host = parts.netloc.lower().removeprefix("www.")[:_LONGEST_KEY]
    rest = unquote(
        _INDEX_FILE.sub("", parts.path) + (f"?{parts.query}" if parts.query else ""), errors="backslashreplace"
    )
    return f"{host}/{digest(rest.encode(errors='replace'))}"


def host_of(key: str) -> str:
    return key.partition("/")[0]


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:24]


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))
