"""The place that a sentence names: 「10時から中央公園で行います」."""

import re

from extraction import lexicon

_SAID_TO_BE = re.compile(
    r"(?:場所|会場)は[、\s]*(?:[去昨]年と同じ)?([^、。！\s]{2,24}?)(?:\s?で|にて|(?<!ます|せん)[。！])"
)
_AT = re.compile(
    r"(?:にて|にお[いき]|に於いて|を会場|で(?<!まで)(?![きすしはもあ]))(?![^。]{0,8}(?:販売|受付|発売|予約|購入|配布|申し?込))"
)
_BEFORE_PLACE = re.compile(
    r".*(?:[、。！!\s]|から|より|まで|[をはもがに](?![ぁ-ん])|[)）](?=.)|\d時[\d半分]*|する|同じ)"
)
_MEANS = re.compile("電話|窓口|メール|フォーム|サイト|ページ|[制式料]$|^[^ぁ-ヶ一-龥]+$|目の前|(?:^|[の当各])会場$")
_LONGEST_PLACE = 24


def place_in_sentence(text: str) -> str | None:
    if "は" in text and (said := _SAID_TO_BE.search(text)):
        return said[1]
    for at in _AT.finditer(text):
        before = text[max(at.start() - _LONGEST_PLACE, 0) : at.start()]
        place = before[lead.end() :] if (lead := _BEFORE_PLACE.match(before)) else before
        opens_text = at[0] == "にて" and at.start() == len(place) > 1 and not lexicon.EVENT_WORD.search(place)
        if (opens_text or lexicon.MAY_BE_PLACE.search(place)) and not _MEANS.search(place):
            return place
    return None
