"""What authors' own names for their elements (class, id, itemprop) say, by the English words that all sites use."""

import re

from extraction.memo import remembered
from extraction.page import Node, is_icon_font

# A name further up than this, or around more texts, describes the card or the list, and not the text.
_REACH = 4
_MOST_TEXTS = 4
_NAMING_ATTRIBUTES = frozenset({"class", "id", "itemprop"})
_MAP_PIN = re.compile(r"map-?marker|map-?pin|location|geo-alt|-building|[-_](?:place|venue)(?![a-z])")
_PIN_GLYPHS = ("place", "location_on", "room", "pin_drop")
# A picture may be written out in its `src`, so only the end of that is read.
_FILE_NAME_LENGTH = 30
# In category-list__title, only the part after the underscores names the element itself.
_BLOCK_PREFIX = re.compile(r"(?<!\S)\S*__")


def follows_map_pin(text: Node) -> bool:
    """Whether an icon that is named as a map's pin opens the text's element, or stands just before it."""
    element = text.element
    icon = next(iter(element), element.getprevious())  # not len(), which walks every child
    if icon is None or icon.tag not in ("i", "svg", "img", "span"):
        return False
    if icon.text:
        return icon.text.strip() in _PIN_GLYPHS and is_icon_font(icon)
    return _MAP_PIN.search(f"{icon.get('class', '')} {icon.get('src', '')[-_FILE_NAME_LENGTH:]}") is not None


def own_name(node: Node) -> str:
    get = node.element.get
    return f"{get('class', '')} {get('id', '')} {get('itemprop', '')}".strip().lower()


class Hints:
    """Words to seek in names: for each hint, a pattern. Where a name has several, the earlier hint wins."""

    def __init__(self, **words: str) -> None:
        self._pattern = re.compile("|".join(f"(?P<{hint}>{pattern})" for hint, pattern in words.items()))

    def nearest(self, text: Node) -> str | None:
        """The hint of the nearest small element around a text that has one."""
        node = text if text.label == "img" else text.parent
        for _ in range(_REACH):
            if node is None or node.end - node.start > _MOST_TEXTS:
                break
            is_named = not _NAMING_ATTRIBUTES.isdisjoint(node.element.keys())
            if is_named and (hint := self._in_name(own_name(node))):
                return hint
            node = node.parent
        return None

    @remembered
    def _in_name(self, name: str) -> str | None:
        matches = self._pattern.finditer(_BLOCK_PREFIX.sub("", name))
        first = min(matches, key=lambda match: match.lastindex or 0, default=None)
        return first.lastgroup if first else None
