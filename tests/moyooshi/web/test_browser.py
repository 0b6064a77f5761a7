"""The page in a real browser, served by the real command."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.moyooshi.web.serving import serving
from tests.storage.world import OWN_PAGE, record

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
APRIL = "?from=2027-04-14&to=2027-04-30"  # the server's clock is the real one

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def address(town):
    unbroken = "W" * 150
    town.store(record(unbroken, "4月29日", venue=unbroken, notes=unbroken, fee=unbroken), url=OWN_PAGE + unbroken)
    with serving("serve", "--db", town.location, "--port", "0") as address:
        yield address


def tab_to(page, selector):
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.locator(selector).and_(page.locator(":focus")).count():
            return
    pytest.fail(f"the keyboard never reaches {selector}")


def enter(page):
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_a_resident_finds_an_event_by_keyboard_without_javascript(browser, address):
    page = browser.new_page(java_script_enabled=False, viewport={"width": 360, "height": 740})
    page.goto(address + "month/2027-03")
    page.keyboard.press("Tab")
    assert page.locator(".skip:focus").bounding_box()["y"] >= 0
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    assert page.locator(":focus").inner_text() == "前月"
    for stop in ("[rel=next]", "a.day[aria-label^='4月18日']"):
        tab_to(page, stop)
        enter(page)
    tab_to(page, "[name=q]")
    page.keyboard.insert_text("ジャズ")
    enter(page)
    tab_to(page, ".card a")
    enter(page)
    assert page.locator("h1").inner_text() == "ジャズの夜"


def test_every_page_fits_its_screen_and_asks_nothing_of_another_server(browser, address, town):
    page, requests, complaints = browser.new_page(), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    for width in (320, 360, 768, 1280):
        page.set_viewport_size({"width": width, "height": 740})
        for path in (
            APRIL,
            f"{APRIL}&area={'W' * 99}",
            "month/2027-04",
            f"events/{town.events(words=('W',))[0]['id']}",
        ):
            page.goto(address + path)
            assert page.evaluate("document.documentElement.scrollWidth") <= width, path
    assert address + "static/page.css" in requests
    assert [url for url in requests if not url.startswith(address)] == []
    assert complaints == []  # where anything that the security policy blocked would show
