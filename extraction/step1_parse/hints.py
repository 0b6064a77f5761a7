"""What authors' own names for their elements (class, id, itemprop) say, by the English words that all sites use."""

import re

from extraction.page import Node

# A name further up than this describes the card or the list, and not the text.
_REACH = 4
_MOST_TEXTS = 4
# In category-list__title, only the part after the underscores names the element itself.
_BLOCK_PREFIX = re.compile(r"(?<!\S)\S*__")


def own_name(node: Node) -> str:
    element = node.element
    return f"{element.get('class', '')} {element.get('id', '')} {element.get('itemprop', '')}".strip().lower()


def nearest_hint(text: Node, words: re.Pattern[str]) -> re.Match[str] | None:
    """The first of `words`, in the pattern's order, in the name of the nearest small element around a text that has one."""
    node = text if text.label == "img" else text.parent
    for _ in range(_REACH):
        if node is None or node.end - node.start > _MOST_TEXTS:
            break
        if node.element.attrib and (matches := list(words.finditer(_BLOCK_PREFIX.sub("", own_name(node))))):
            return min(matches, key=lambda match: match.lastindex or 0)
        node = node.parent
    return None
