"""What counts as the same site, and as the same page."""

import re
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


def bare_host(url: str) -> str:
    """A Japanese domain name is given in its ASCII form."""
    return (
        (urlsplit(url if url.isascii() else safe_url_string(url)).hostname or "").removeprefix("www.").removesuffix(".")
    )


def server_of(url: str) -> str:
    """The host with any unusual port. A site is the same over http and https, with www. and without."""
    port = urlsplit(url).port
    return bare_host(url) if port in (None, 80, 443) else f"{bare_host(url)}:{port}"


def is_on_site(url: str, home: str) -> bool:
    """On a provider's shared host, a site that lives in /~name/ ends there."""
    owner = _owner_folder(home)
    return server_of(url) == server_of(home) and (owner is None or owner == _owner_folder(url))


def page_key(url: str) -> str:
    """Equal for the spellings of one page's address, whatever the order of its parameters."""
    return url_key(canonicalize_url(without_session(url)))


def without_session(url: str) -> str:
    """The address less the session ids and tracking parameters that would make it a new page at every visit."""
    address, hash_sign, fragment = url.partition("#")
    path, _, query = address.partition("?")
    query = "&".join(pair for pair in query.split("&") if not _SESSION_PARAMETER.match(pair))
    return _SESSION_IN_PATH.sub("", path) + (query and f"?{query}") + hash_sign + fragment


def requestable(url: str) -> str | None:
    """The address as it is sent, or None if it cannot be."""
    try:
        parts = urlsplit(safe_url_string(url))
        server_of(url)
    except ValueError:
        return None
    address = without_session(parts._replace(fragment="").geturl())
    return address if parts.scheme in ("http", "https") and len(address) <= _LONGEST_URL else None


def _owner_folder(url: str) -> str | None:
    folder = unquote(urlsplit(url).path).removeprefix("/").partition("/")[0]
    return folder if folder.startswith("~") else None
