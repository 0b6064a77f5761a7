"""Scrapy's settings, for `moyooshi` and `scrapy crawl` alike. Many defaults are unsafe on strangers' sites."""

from importlib.metadata import version

from extraction.limits import MAX_PAGE_BYTES

BOT_NAME = "moyooshi"
SPIDER_MODULES = ["crawler.spiders"]
COMMANDS_MODULE = "crawler.commands"

# Manners
USER_AGENT = f"{BOT_NAME}/{version('moyooshi')} (crawler of public event listings)"
# The operator's mail or web address, which the user agent then carries.
CONTACT: str | None = None
ADDONS = {"crawler.naming.NameOperator": 0}
ROBOTSTXT_OBEY = True
DOWNLOAD_DELAY = 1.0
DOWNLOAD_DELAY_JITTER = 0
CONCURRENT_REQUESTS_PER_DOMAIN = 1
# The longest Crawl-delay or Retry-After that is waited out. A site that asks for more is left for another day.
LONGEST_WAIT = 120
# Whether the crawl itself takes leases on its hosts. `run` and `worker` hold them for their child processes.
LEASE_HOSTS = True
COOKIES_ENABLED = False
DEFAULT_REQUEST_HEADERS = {"Accept": "text/html,application/xhtml+xml;q=0.9,*/*;q=0.1", "Accept-Language": "ja"}

# Limits
# A city's calendar for the coming months with the pages of its events; under five minutes at a polite pace.
PAGE_BUDGET = 200
# Seconds after which a site is asked for no further page: the whole page budget at nine seconds a page.
SITE_TIME_BUDGET = 1800
# A site has one request under way, so this is also the number of sites crawled at once.
CONCURRENT_REQUESTS = 50
DOWNLOAD_TIMEOUT = 30
DOWNLOAD_MAXSIZE = MAX_PAGE_BYTES
DOWNLOAD_WARNSIZE = 0
# A proxy may zip what its server has already zipped. The size limit holds for each layer.
COMPRESSION_MAX_ENCODINGS = 2
REDIRECT_MAX_TIMES = 8

# Safety
DOWNLOAD_VERIFY_CERTIFICATES = True
DOWNLOAD_HANDLERS = {"data": None, "file": None, "ftp": None, "s3": None}
TWISTED_DNS_RESOLVER = "crawler.resolver.PinningResolver"
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False

# Pages drawn by script, where the extra `browser` is installed
BROWSER_ENABLED = True
# Chromium's program. None looks for it on PATH.
BROWSER_PATH: str | None = None
# Off only in a container that cannot give Chromium one. For root there is none anyway.
BROWSER_SANDBOX = True
# Seconds for one page, whose every script waits its turn at the host.
BROWSER_TIMEOUT = 90

# Speed
# A response gives one item, and Scrapy starts a task for each that it might give.
CONCURRENT_ITEMS = 1
# The default weighs every host's queue at each request. Here no request waits for another.
SCHEDULER_PRIORITY_QUEUE = "scrapy.pqueues.ScrapyPriorityQueue"
# What is left out here and below has nothing to do, but would be called for each page or import aiohttp or tldextract.
EXTENSIONS = {"scrapy.extensions.remote_control.RemoteControl": None, "scrapy.extensions.telnet.TelnetConsole": None}
# Redirects get their Referer from this one.
SPIDER_MIDDLEWARES_BASE = {"scrapy.spidermiddlewares.referer.RefererMiddleware": 700}

DOWNLOADER_MIDDLEWARES = {
    "scrapy.downloadermiddlewares.cookies.CookiesMiddleware": None,
    "scrapy.downloadermiddlewares.httpauth.HttpAuthMiddleware": None,
    "scrapy.downloadermiddlewares.offsite.OffsiteMiddleware": None,
    "scrapy.downloadermiddlewares.robotstxt.RobotsTxtMiddleware": None,
    "scrapy.downloadermiddlewares.redirect.MetaRefreshMiddleware": None,
    "scrapy.downloadermiddlewares.uriuserinfo.UriUserInfoMiddleware": None,
    "crawler.middlewares.on_site.StayOnSite": 50,
    "crawler.middlewares.private_addresses.PrivateAddressGuard": 75,
    "crawler.middlewares.robots.ObeyRobots": 100,
    "crawler.middlewares.conditional.AskIfChanged": 200,
    "crawler.middlewares.meta_refresh.FollowMetaRefresh": 580,
    "crawler.middlewares.html_only.HtmlOnly": 595,
    "crawler.middlewares.pacing.Pacing": 950,
}

ITEM_PIPELINES = {
    "crawler.pipelines.extraction.ExtractionStage": 100,
    "crawler.pipelines.storage.StorageStage": 200,
}

LOG_LEVEL = "INFO"
