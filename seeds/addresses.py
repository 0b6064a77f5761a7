"""A site's address, as people type and paste it."""

import re
import unicodedata
from urllib.parse import urlsplit, urlunsplit

from seeds.errors import SeedError

_HOST = re.compile(r"[\w-]+(?:\.[\w-]+)*\.?|[0-9a-f:.]+")
# Without a scheme, only this much sets an address apart from a word or a file's name.
_BARE_ADDRESS = re.compile(
    r"(?:(?:[a-z0-9-]+\.)+(?!(?:csv|tsv|txt|xlsx?|html?)\b)[a-z]{2,}|localhost|\d+(?:\.\d+){3})(?::\d+)?(?:[/?].*)?",
    re.IGNORECASE,
)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))


def clean_address(text: str) -> str:
    """The http or https URL that `text` means. An address without a scheme is taken as https."""
    address = text.translate(_INVISIBLE).strip().strip('<>"「」').strip()
    # Full-width letters in the path of an otherwise plain address may be the page's real name.
    if not address.partition("://")[0].isascii() or "://" not in address:
        address = unicodedata.normalize("NFKC", address)
    if _BARE_ADDRESS.fullmatch(address):
        address = f"https://{address}"
    if re.match(r"[^/]*//[^/?#]*@", address):
        raise SeedError("an address holds a user name or password; only public pages are crawled")
    try:
        parts = urlsplit(address)
        parts = parts._replace(netloc=unicodedata.normalize("NFKC", parts.netloc).strip())
        host, _ = parts.hostname or "", parts.port
        host.encode("idna")
    except ValueError:
        raise _refusal(text, "its host or port cannot be read") from None
    if parts.scheme not in ("http", "https"):
        raise _refusal(text, "it must begin with http:// or https://")
    if not _HOST.fullmatch(host):
        raise _refusal(text, "its host cannot be read")
    if re.search(r"\shttps?://|[\r\n]", address):
        raise _refusal(text, "it holds more than one")
    return urlunsplit((parts.scheme, parts.netloc.lower(), parts.path.replace(" ", "%20") or "/", parts.query, ""))


def looks_like_address(text: str) -> bool:
    folded = unicodedata.normalize("NFKC", text).translate(_INVISIBLE).strip().strip('<>"「」').lower()
    return folded.startswith(("http://", "https://")) or bool(_BARE_ADDRESS.fullmatch(folded))


def _refusal(text: str, reason: str) -> SeedError:
    return SeedError(f"{text.strip()[:200]!r} is not a web address: {reason}")
