"""The yardstick of benchmarks.crawl: a Scrapy spider that only reads links. Prints how many pages it read.

python -m benchmarks.crawl_bare SEEDS.csv
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from scrapy import Request, Spider
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.http import Response


class BareSpider(Spider):
    name = "bare"
    pages = 0

    def parse(self, response: Response, **_: Any) -> Iterator[Request]:
        BareSpider.pages += 1
        return (response.follow(href) for href in response.css("a::attr(href)").getall() if "?page=" in href)


if __name__ == "__main__":
    rows = Path(sys.argv[1]).read_text("utf-8").splitlines()[1:]
    process = AsyncCrawlerProcess(
        {"LOG_ENABLED": False, "TELNETCONSOLE_ENABLED": False, "REMOTE_CONTROL_ENABLED": False, "DOWNLOAD_DELAY": 0}
    )
    process.crawl(BareSpider, start_urls=[row.partition(",")[0] for row in rows])
    process.start()
    print(BareSpider.pages)
