"""Why a page could not be had, in words for a person."""

from http import HTTPStatus

from OpenSSL import SSL
from scrapy import exceptions
from scrapy.core.downloader.handlers.http11 import TunnelError
from twisted.internet.error import ConnectError

from extraction.errors import MoyooshiError
from extraction.limits import MAX_PAGE_BYTES


class FetchError(MoyooshiError, exceptions.IgnoreRequest):
    """A page was refused, by the crawler's rules or by its server."""


class UnreachableError(FetchError):
    """The trouble is the server's, not one page's."""


class HostClosedError(UnreachableError):
    """The server has asked to be left alone for longer than a crawl waits."""


class AlreadyFetchedError(FetchError):
    """A redirect leads to a page that this crawl has already asked for."""


class RedirectLoopError(FetchError):
    """The redirects did not end."""


_TOO_LARGE = f"the page is larger than {MAX_PAGE_BYTES // 2**20} MiB"
_NETWORK_TROUBLES: dict[type[Exception], str] = {
    exceptions.CannotResolveHostError: "the host's name was not found",
    exceptions.DownloadConnectionRefusedError: "the server refused the connection",
    exceptions.DownloadTimeoutError: "the server took too long to answer",
    exceptions.DownloadFailedError: "the connection broke",
    exceptions.ResponseDataLossError: "the connection broke in the middle of the page",
    TunnelError: "the proxy would not connect to the server",
    ConnectError: "the server cannot be reached",
}
_SERVER_IS_UNWELL = {408, 429, 502, 503, 504}


def explain(error: BaseException) -> MoyooshiError:
    """Any exception of a download, as an error whose message names the cause."""
    if isinstance(error, MoyooshiError):
        return error
    if tls_trouble := _tls_trouble(error):
        return UnreachableError(tls_trouble)
    for kind, words in _NETWORK_TROUBLES.items():
        if isinstance(error, kind):
            return UnreachableError(words)
    if isinstance(error, exceptions.DownloadCancelledError) or "DOWNLOAD_MAXSIZE" in str(error):
        return FetchError(_TOO_LARGE)
    if isinstance(error, exceptions.IgnoreRequest) and "redirections" in str(error):
        return RedirectLoopError("its redirects never end")
    return FetchError(f"the server's answer cannot be used ({_named(error)})")


def explain_fault(error: BaseException) -> MoyooshiError:
    """An exception met in reading or storing a page. One that has no plain words is a fault of this program."""
    return error if isinstance(error, MoyooshiError) else MoyooshiError(f"a fault in moyooshi ({_named(error)})")


def status_error(status: int) -> FetchError:
    phrase = next((known.phrase for known in HTTPStatus if known == status), "")
    kind = UnreachableError if status in _SERVER_IS_UNWELL else FetchError
    return kind(f"the server answered {status} {phrase}".strip())


def _tls_trouble(error: BaseException) -> str | None:
    for failure in getattr(error.__cause__, "reasons", ()):
        if "certificate" in str(failure.value).lower() or failure.type.__name__ == "VerificationError":
            return "its security certificate cannot be trusted (expired, self-signed or for another name)"
        if failure.check(SSL.Error):
            return "no secure connection could be made; the site may offer only http://"
    return None


def _named(error: BaseException) -> str:
    return f"{type(error).__name__}: {str(error)[:200]}"
