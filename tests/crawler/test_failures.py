"""Bad sites among good ones, through `scrapy crawl`, which lets a test shorten the time limit."""

import gzip
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from types import SimpleNamespace

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from extraction.limits import MAX_DEPTH, MAX_PAGE_BYTES
from storage.database import open_database
from tests.crawler.pretend_internet import SETTING
from tests.crawler.running import crawl, scrapy_crawl, stored_events
from tests.crawler.web import Reply, Web, events, linking_to, redirect

WHY = {
    "refused": "the server refused the connection",
    "no such name": "the name nowhere.invalid was not found",
    "silent": "the server took too long to answer",
    "missing": "the server answered 404 Not Found",
    "cut off": "the connection broke in the middle of the page",
    "pdf": "it is not a web page but application/pdf",
    "loop": "its redirects never end",
    "huge": "the page is larger than 10 MiB",
    "huge when unzipped": "the page is larger than 10 MiB",
    "deep": "deep",
    "self-signed": "its security certificate cannot be trusted",
    "another's certificate": "its security certificate cannot be trusted",
    "no https": "no secure connection could be made",
    "goes down": "the site stopped answering: the server answered 503",
}


def write_certificate(path):
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, path.stem)])
    now, day = datetime.now(UTC), timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False)
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem) + secret)
    return path


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    folder = tmp_path_factory.mktemp("failures")
    trusted, untrusted = (write_certificate(folder / name) for name in ("trusted.pem", "untrusted.pem"))
    too_much = b" " * (MAX_PAGE_BYTES + 1)
    with Web() as web:
        replies = {
            "good": events("陶芸"),
            "silent": Reply(after=60),
            "missing": None,
            "cut off": Reply(events("書道"), headers={"Content-Length": 99999}),
            "pdf": Reply(
                gzip.compress(b"%PDF"), headers={"Content-Type": "application/pdf", "Content-Encoding": "gzip"}
            ),
            "loop": redirect("/"),
            "huge": Reply(too_much),
            "huge when unzipped": Reply(gzip.compress(too_much), headers={"Content-Encoding": "gzip"}),
            "deep": "<div>" * (MAX_DEPTH + 9),
        }
        secure = web.serve({"/": events("茶道")}, trusted)
        urls = {name: web.serve({"/": reply}).url for name, reply in replies.items()} | {
            "good https": secure.url,
            "another's certificate": f"https://town.example:{secure.port}",
            "self-signed": web.serve({"/": events("華道")}, untrusted).url,
            "no https": web.serve({}).url.replace("http:", "https:"),
            "refused": web.closed_port(),
            "no such name": "http://nowhere.invalid",
            "goes down": web.serve({"/": linking_to(f"/{n}" for n in range(9)), "*": Reply(status=503)}).url,
        }
        seeds = [f"{url}/" for url in urls.values()]
        environment = {"SSL_CERT_FILE": str(trusted)}
        run = scrapy_crawl(folder / "db", seeds, env=environment, DOWNLOAD_TIMEOUT=4, RETRY_TIMES=0, **SETTING)
    lines = {name: run.line(f"{url}/") for name, url in urls.items()}
    return SimpleNamespace(run=run, lines=lines, events=stored_events(folder / "db"))


@pytest.mark.parametrize("name", WHY)
def test_each_failure_is_named_in_plain_words(world, name):
    assert world.lines[name].startswith("FAILED: ")
    assert WHY[name] in world.lines[name]


def test_the_good_sites_finish_and_the_status_tells_of_the_rest(world):
    assert world.run.status == 1
    assert {"陶芸教室", "茶道教室"} <= set(world.events)
    assert not {"書道教室", "華道教室"} & set(world.events)


def test_no_console_or_remote_control_is_opened(world):
    extensions = world.run.err.partition("Enabled extensions")[2].partition("]\n")[0]
    assert "CoreStats" in extensions
    assert "Telnet" not in extensions
    assert "RemoteControl" not in extensions


def refuse_second_pages(database):
    open_database(database).close()
    with closing(sqlite3.connect(database)) as connection:
        connection.execute(
            "CREATE TRIGGER refuse BEFORE INSERT ON pages WHEN new.url LIKE '%page=2' "
            "BEGIN SELECT RAISE(ABORT, 'no room'); END"
        )


def test_a_result_that_cannot_be_stored_fails_its_site_alone(tmp_path):
    refuse_second_pages(tmp_path / "db")
    with Web() as web:
        server = web.serve({"/a": events("陶芸", links={"次へ": "?page=2"}), "*": events("書道")})
        run = crawl(tmp_path / "db", f"{server.url}/a", f"{server.url}/b")
    assert run.status == 1
    assert run.line(f"{server.url}/a").startswith(f"FAILED: the database {tmp_path / 'db'} failed: no room; 1 page")
    assert run.line(f"{server.url}/b") == "1 page, 2 events new, 0 changed"


def test_a_page_that_cannot_be_stored_loses_none_that_are_stored_with_it(tmp_path):
    refuse_second_pages(tmp_path / "db")
    with Web() as web:
        pages = {"/": events("陶芸", links={"次へ": "?page=2"}), "/?page=2": events("書道", links={"次へ": "?page=3"})}
        run = crawl(tmp_path / "db", web.serve({**pages, "/?page=3": events("茶道")}).url)
    assert run.status == 1
    assert set(stored_events(tmp_path / "db")) == {"陶芸教室", "陶芸まつり", "茶道教室", "茶道まつり"}


def test_more_sites_than_are_crawled_at_once_all_finish(tmp_path):
    with Web() as web:
        urls = [web.serve({"/": events(topic)}).url for topic in ("陶芸", "書道", "茶道")]
        assert scrapy_crawl(tmp_path / "db", urls, CONCURRENT_REQUESTS=1).status == 0
    assert len(stored_events(tmp_path / "db")) == 6


def test_scrapy_crawl_succeeds_and_never_empties_a_feed(tmp_path):
    feed = tmp_path / "last-good.jsonl"
    feed.write_text("kept")
    with Web() as web:
        urls = [web.serve({"/": events("陶芸")}).url]
        assert scrapy_crawl(tmp_path / "db", urls).status == 0
        refused = scrapy_crawl(tmp_path / "db", urls, "-O", feed)
    assert (refused.status, feed.read_text()) == (2, "kept")
    assert "moyooshi export" in refused.err
