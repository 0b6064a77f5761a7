"""Whether a text stands out by its letters. A page with no headings sets its titles so."""

import re

from extraction.page import STRESSED, Node

# A style around more texts than a title and its subtitle, or further up than this, is the whole section's.
_TEXTS_OF_A_TITLE, _REACH = 2, 3
# A <font> is of size 3 unless it says otherwise.
_LARGE_SIZES = ("4", "5", "6", "7", "+")
# Bold, or from 18px, 14pt or 1.2em on.
_LARGE_STYLE = re.compile(
    r"font-(?:weight: ?(?:bold|[6-9])|size: ?(?:x*-?large|(?:1[89]|[2-9]\d)px|(?:1[4-9]|[2-9]\d)(?:\.\d)?pt"
    r"|(?:1\.[2-9]|[2-9])[\d.]*r?em|(?:1[2-9]|[2-9]\d)\d%))"
)


def is_emphasised(text: Node) -> bool:
    return bool(text.marks & STRESSED) or is_set_large(text)


def is_set_large(text: Node) -> bool:
    node = text.parent
    while node and node.end - node.start <= _TEXTS_OF_A_TITLE and text.depth - node.depth <= _REACH:
        if node.label == "font" and node.element.get("size", "").startswith(_LARGE_SIZES):
            return True
        if (style := node.element.get("style")) and _LARGE_STYLE.search(style):
            return True
        node = node.parent
    return False
