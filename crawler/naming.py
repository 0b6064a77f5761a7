"""The user agent, with the operator's contact if there is one."""

from string import punctuation
from urllib.parse import quote

from scrapy.settings import BaseSettings

# A header is ASCII on one line, and these three would end or garble the comment that the contact stands in.
_KEPT = " " + punctuation.translate(str.maketrans("", "", "()\\"))


class NameOperator:
    """An add-on, so that `USER_AGENT` is complete for whatever reads it."""

    def update_settings(self, settings: BaseSettings) -> None:
        if contact := " ".join((settings["CONTACT"] or "").split()):
            agent = f"{settings['USER_AGENT'].removesuffix(')')}; +{quote(contact, safe=_KEPT)})"
            settings.set("USER_AGENT", agent, priority="project")
