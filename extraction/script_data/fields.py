"""An object's values, each under the words of the keys that lead to it, and which is its name, place or link."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from html import unescape

# event.place.name is as deep as an event's own facts lie.
_DEEPEST_FIELD = 3
_LONGEST_KEY, _LONGEST_TEXT = 60, 2000
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[\W_]+")
_TAG = re.compile(r"<[a-zA-Z/][^<>]*>")
_UNWRITABLE = re.compile(r"[\x00-\x1f\ud800-\udfff]")

_PLACE = r"place|venue|location|\bhall|\broom|facilit|\bspot|kaijo|kaijyo|basho|basyo|会場|場所|施設"
_OF_SOMETHING_ELSE = (
    r"categor|\bcat\b|genre|type|\btag|image|\bimg|photo|thumb|icon|file|\bpdf|author|organi[sz]|sponsor|contact"
    r"|section|depart|group|\barea|class|target|kana|ruby|\ben\b|\bmap|主催|カナ|英語|画像|分類|問い?合"
)
_NOT_ITS_OWN = re.compile(f"{_PLACE}|{_OF_SOMETHING_ELSE}|\\bsub")
_NOT_THE_PLACE = re.compile(rf"{_OF_SOMETHING_ELSE}|address|url|link|\b(?:id|code|tel|slug|zip|lat|lng)\b|住所")
# For each fact, patterns of keys, the surest first.
_NAME = [
    re.compile(
        r"(?:title|タイトル|件名|題名|(?:イベント|行事|催し物?|講座|公演|事業|催事)名称?)(?: rendered| ja| text)?$"
    ),
    re.compile(r"(?:name|\bnm|\bttl|\bmei|meisho|名称|名前)(?: ja| text)?$"),
    re.compile(r"^(?:summary|subject|label|headline|event|text|n|t|行事|催し|イベント|内容)$"),
]
_VENUE = [re.compile(rf"(?:{_PLACE})\w* ?(?:\w+ )?(?:name|title|名称?)$"), re.compile(f"{_PLACE}|^where$")]
_ADDRESS = [re.compile(r"(?<!mail)(?<!mail )address$|住所|所在地")]
_LINK = [re.compile(r"(?:url|link|href|\bpath|リンク)$")]
_NOTES = [re.compile(r"description|excerpt|\bdesc$|\bnotes?$|概要|説明|備考")]
_FEE = [re.compile(r"\b(?:fee|price|cost)$|料金|費用|参加費")]
_STATUS = [re.compile(r"status$|state$|状態|状況")]


@dataclass(frozen=True, slots=True)
class Field:
    key: str  # lower-case words with spaces between
    value: object


class Fields:
    def __init__(self, item: Mapping[str, object]) -> None:
        self.all = list(_flattened(item, "", _DEEPEST_FIELD))
        self.name = self._text(_NAME, _NOT_ITS_OWN)

    @property
    def venue(self) -> str | None:
        return self._text(_VENUE, _NOT_THE_PLACE)

    @property
    def address(self) -> str | None:
        return self._text(_ADDRESS, re.compile(_OF_SOMETHING_ELSE))

    @property
    def link(self) -> str | None:
        return self._text(_LINK, _NOT_ITS_OWN, is_markup=False)

    @property
    def notes(self) -> str | None:
        return self._text(_NOTES, _NOT_ITS_OWN)

    @property
    def fee(self) -> str | None:
        return self._text(_FEE, _NOT_ITS_OWN)

    @property
    def status(self) -> str:
        flags = [each.key for each in self.all if each.value is True]
        return " ".join([self._text(_STATUS, _NOT_ITS_OWN) or "", *flags]).lower()

    def _text(self, keys: list[re.Pattern[str]], unless: re.Pattern[str], *, is_markup: bool = True) -> str | None:
        """A bare number is a code for something that is named elsewhere."""
        for pattern in keys:
            for each in self.all:
                if pattern.search(each.key) and not unless.search(each.key):
                    value = each.value[0] if isinstance(each.value, list) and each.value else each.value
                    value = value.get("name") if isinstance(value, dict) else value
                    if isinstance(value, str) and (text := plain(value, is_markup=is_markup)) and not text.isdecimal():
                        return text
        return None


def plain(text: str, *, is_markup: bool = True) -> str:
    text = text[:_LONGEST_TEXT].encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    return " ".join(_UNWRITABLE.sub(" ", unescape(_TAG.sub(" ", text)) if is_markup else text).split())


@lru_cache(maxsize=1024)
def words_of(key: str) -> str:
    return _WORD_BREAK.sub(" ", key[:_LONGEST_KEY]).lower().strip()


def _flattened(item: Mapping[str, object], above: str, depth: int) -> Iterator[Field]:
    """Its own values come before those of the objects in it."""
    for key, value in item.items():
        if not isinstance(value, dict) and value not in (None, "", []):
            yield Field(f"{above}{words_of(key)}", value)
    for key, value in item.items():
        if isinstance(value, dict) and depth > 1:
            yield from _flattened(value, f"{above}{words_of(key)} ", depth - 1)
