"""Widths, look-alike marks and numerals."""

KANJI_NUMERALS = "〇一二三四五六七八九十廿"
_DIGITS = {char: value for value, char in enumerate(KANJI_NUMERALS[:10])} | {"○": 0, "元": 1}
_LOOK_ALIKES = {
    " ": "\u3000\xa0\t\r\u2002\u2003\u2009\u200b\ufeff",
    "~": "〜∼⁓〰˜",
    "-": "‐‑‒–—―−─━ｰ",
    "・": "･·•∙",
    "、": "､",
    "(": "[［【〔〈《<＜{｛",
    ")": "]］】〕〉》>＞}｝",
    "'": "’‘`′",
    ":": "︰∶;；",
    "→": "▶▷►➡",
    "月": "⽉",
    "日": "⽇",
}


def _folding_table() -> list[int]:
    table = list(range(0x10000))  # `translate` indexes a list twice as fast as it misses in a dict
    table[ord("！") : ord("～") + 1] = range(ord("!"), ord("~") + 1)
    table[ord("A") : ord("Z") + 1] = table[ord("Ａ") : ord("Ｚ") + 1] = range(ord("a"), ord("z") + 1)
    for plain, variants in _LOOK_ALIKES.items():
        for variant in variants:
            table[ord(variant)] = ord(plain)
    return table


_FOLDED = _folding_table()


def fold(text: str) -> str:
    """`text` in one width and case, with one sort of bracket, dash and tilde. Unlike NFKC, it keeps every offset."""
    return text.translate(_FOLDED)


def variants(plain: str) -> str:
    """The characters that fold to one of those in `plain`."""
    ascii_forms = "".join(char for char in plain + plain.upper() if char.isascii())
    wide = "".join(chr(ord(char) + ord("！") - ord("!")) for char in ascii_forms)
    return "".join(dict.fromkeys(plain + ascii_forms + wide + "".join(_LOOK_ALIKES.get(char, "") for char in plain)))


def number(numeral: str) -> int:
    """The value of 25, 二十五 or 二五."""
    if numeral.isascii():
        return int(numeral)
    tens, ten, ones = numeral.replace("廿", "二十").partition("十")
    if ten:
        return 10 * _DIGITS.get(tens, 1) + _DIGITS.get(ones, 0)
    return int("".join(str(_DIGITS[char]) for char in tens))


def word_at(text: str, at: int) -> bool:
    """Whether a letter of any script stands at `at`."""
    return text[at : at + 1].isalpha()


def noun_at(text: str, at: int) -> bool:
    """Whether a letter other than hiragana stands at `at`, and so makes a compound of what ends there."""
    return word_at(text, at) and not "ぁ" <= text[at] <= "ん"


def english_at(text: str, at: int) -> bool:
    return "a" <= text[at : at + 1] <= "z"
