"""An event in words that any feed can carry. What a site wrote stays text."""

import re
from urllib.parse import quote

from extraction.doubts import Doubt
from storage.japanese import STATUS_WORDS, word_days, word_times
from storage.json_line import CONTROLS
from storage.models import Event
from storage.queries import sources_of
from storage.sightings import CHECK_SEPARATOR

PUBLIC_ID = re.compile("ev[0-9a-z]{8}")
HINT = "お出かけの前に、掲載元で最新の情報をお確かめください。"
_DOUBTS = frozenset(Doubt)
_WEB_ADDRESS = re.compile(r"https?://[^/?#@\s]+(?:[/?#]\S*)?", re.IGNORECASE)
_PASSWORD = re.compile(r"(?:^|(?<=:))//[^/?#]*@")


def plain(text: str) -> str:
    """One line, with no control character."""
    return re.sub(" +", " ", CONTROLS.sub(" ", text)).strip()


def as_link(url: str | None) -> str | None:
    """In ASCII. None for an address with a password, for `javascript:`, and for all else that is no web page."""
    if not url or not _WEB_ADDRESS.fullmatch(url) or CONTROLS.search(url):
        return None
    return quote(url, safe="%/:?#[]@!$&'()*+,;=")


def own_address(event: Event) -> str | None:
    """One with a password in it is not for readers."""
    return event.url if event.url and event.url == without_password(event.url) else None


def without_password(url: str) -> str:
    return _PASSWORD.sub("//", url)


def addresses_of(event: Event) -> list[str]:
    """Its own page, then each page that lists it."""
    addresses = filter(None, [own_address(event), *(source.url for source in sources_of(event))])
    return list(dict.fromkeys(addresses))


def links_of(event: Event) -> list[str]:
    return list(filter(None, map(as_link, addresses_of(event))))


def days_of(event: Event) -> str:
    """Days that are not certain are quoted from the page."""
    return f"「{event.when}」" if event.in_page_words else word_days(event.start_date, event.end_date)


def title_of(event: Event) -> str:
    badge = "" if event.status == "scheduled" else f"【{STATUS_WORDS[event.status]}】"
    return plain(badge + event.name.removeprefix(badge))


def public_check(event: Event) -> str | None:
    """Doubts about its days are for everyone. The rest may be the editor's own notes, and becomes a hint."""
    warnings = event.check.split(CHECK_SEPARATOR) if event.check else []
    return CHECK_SEPARATOR.join(dict.fromkeys(each if each in _DOUBTS else HINT for each in warnings)) or None


def description_of(event: Event) -> str:
    captioned = {
        "日時": f"{days_of(event)} {word_times(event.start_time, event.end_time)}",
        "会場": event.venue,
        "住所": event.address,
        "料金": event.fee,
        "申込": event.booking,
        "問い合わせ": event.contact,
        "要確認": public_check(event),
        "出典": " ".join(links_of(event)),
    }
    lines = [*(f"{caption}: {text}" for caption, text in captioned.items() if text), *(event.notes or "").splitlines()]
    return "\n".join(filter(None, map(plain, lines)))
