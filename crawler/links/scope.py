"""What counts as the same site, and as the same page."""

import re
from functools import lru_cache
from urllib.parse import unquote, urlsplit

from w3lib.url import canonicalize_url, safe_url_string

from storage.keys import url_key

# Longer addresses are made by loops in a site's own code.
_LONGEST_URL = 2000
_SESSION_IN_PATH = re.compile(r";(?:jsessionid|phpsessid)=[^/?#]*", re.IGNORECASE)
# A short session_id numbers one sitting of a course or a conference.
_SESSION_PARAMETER = re.compile(
    r"(?:phpsessid|jsessionid|sessid|utm_\w+|fbclid|gclid)=|session_?id=.{16}", re.IGNORECASE
)
_ORIGIN = re.compile(r"https?://[^/?#]+")
# Most addresses need no escaping, and so none of w3lib's slow care.
_PLAIN_PATH = re.compile(r"/(?:[\w~-][\w.~-]*+/?)*+(?:\?[\w./~=&-]+)?", re.ASCII)


def bare_host(url: str) -> str:
    """A Japanese domain name is given in its ASCII form."""
    return _bare_host(_origin(url))


def server_of(url: str) -> str:
    """The host with any unusual port. A site is the same over http and https, with www. and without."""
    return _server(_origin(url))


def is_on_site(url: str, home: str) -> bool:
    """On a provider's shared host, a site that lives in /~name/ ends there."""
    owner = _owner_folder(home)
    return server_of(url) == server_of(home) and (owner is None or owner == _owner_folder(url))


@lru_cache(maxsize=2048)  # a lead is keyed when it is queued, fetched and answered
def page_key(url: str) -> str:
    """Equal for the spellings of one page's address, whatever the order of its parameters."""
    return url_key(canonicalize_url(without_session(url)))


def without_session(url: str) -> str:
    """The address less the session ids and tracking parameters that would make it a new page at every visit."""
    if "?" not in url and ";" not in url:
        return url
    address, hash_sign, fragment = url.partition("#")
    path, _, query = address.partition("?")
    query = "&".join(pair for pair in query.split("&") if not _SESSION_PARAMETER.match(pair))
    return _SESSION_IN_PATH.sub("", path) + (query and f"?{query}") + hash_sign + fragment


def requestable(url: str) -> str | None:
    """The address as it is sent, or None if it cannot be."""
    try:
        server_of(url)
        origin = _origin(url)
        is_plain = _PLAIN_PATH.fullmatch(url, len(origin)) and _is_sent_as_it_is(origin)
        escaped = url if is_plain else urlsplit(safe_url_string(url))._replace(fragment="").geturl()
    except ValueError:
        return None
    address = without_session(escaped)
    return address if address.startswith(("http:", "https:")) and len(address) <= _LONGEST_URL else None


def _origin(url: str) -> str:
    return match[0] if (match := _ORIGIN.match(url)) else url


@lru_cache(maxsize=1024)
def _is_sent_as_it_is(origin: str) -> bool:
    return safe_url_string(f"{origin}/") == f"{origin}/"


@lru_cache(maxsize=1024)
def _bare_host(origin: str) -> str:
    host = urlsplit(origin if origin.isascii() else safe_url_string(origin)).hostname or ""
    return host.removeprefix("www.").removesuffix(".")


@lru_cache(maxsize=1024)
def _server(origin: str) -> str:
    port = urlsplit(origin).port
    return _bare_host(origin) if port in (None, 80, 443) else f"{_bare_host(origin)}:{port}"


def _owner_folder(url: str) -> str | None:
    if "~" not in url and "%" not in url:
        return None
    folder = unquote(urlsplit(url).path).removeprefix("/").partition("/")[0]
    return folder if folder.startswith("~") else None
