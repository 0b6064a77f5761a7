"""Getting a process ready to crawl. Call it before SQLAlchemy is imported, and it saves about a second."""

from importlib import import_module

from crawler.garbage import collect_seldom


def prepare_to_crawl() -> None:
    collect_seldom()
    # These two call `inspect.stack`, which searches every module loaded so far for each import that is under way.
    import_module("scrapy.core.downloader.tls")
    import_module("scrapy.core.downloader.contextfactory")
