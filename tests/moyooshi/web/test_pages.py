import pytest
from parsel import Selector
from sqlalchemy import text, update

from extraction.doubts import Doubt
from moyooshi.web import feeds
from storage.models import Event
from storage.pages import store_import
from storage.queries import find_event
from storage.sightings import ImportedRow
from tests.storage.world import CITY, OWN_PAGE, TODAY, record

FEEDS = ("/events.ics", "/events.atom", "/events.csv", "/api/events")


def page(client, address):
    response = client.get(address)
    assert response.status_code == 200
    return Selector(response.text, type="html")


def names(client, address):
    return page(client, address).css(".card a::text").getall()


def address_of(town, word):
    return f"/events/{town.events(words=(word,), everything=True)[0]['id']}"


def change(town, name, **values):
    with town.database.writing() as session:
        session.execute(update(Event).filter_by(name=name).values(**values))


@pytest.mark.parametrize(
    ("question", "initials"),
    [
        ("", "植朝ジ花蛍刀"),
        ("when=today", "植刀"),
        ("when=weekend", "朝ジ刀"),
        ("q=じゃず　ひばり&area=", "ジ"),
        ("q=%22", ""),
        ("area=岡山県あおば町", "花"),
        ("area=京都府", ""),
        ("to=2027-04-11", "刀春"),
        ("size=2&page=2", "ジ花"),
    ],
)
def test_the_page_and_the_api_give_the_same_events(client, question, initials):
    assert "".join(name[0] for name in names(client, f"/?{question}")) == initials
    assert "".join(event["name"][0] for event in client.get(f"/api/events?{question}").json["events"]) == initials


def test_following_next_gives_each_event_once(client):
    address, found = "/api/events?size=2&area=岡山県", []
    while address:
        answer = client.get(address).json
        found += [event["name"] for event in answer["events"]]
        address = answer["next"]
    assert found == names(client, "/")
    assert names(client, page(client, "/?size=4").css("[rel=next]").attrib["href"]) == found[4:]


@pytest.mark.parametrize("address", ["/?when=weekend&q=ジャズ", "/month/2027-04?q=ジャズ"])
def test_the_feeds_have_the_filter_that_is_showing(client, address):
    bodies = [client.get(link).text for link in page(client, address).css(".feeds a::attr(href)").getall()]
    assert [("ジャズの夜" in body, "朝市" in body) for body in bodies] == [(True, False)] * 3


def test_a_feed_is_refused_rather_than_cut_short(client, monkeypatch):
    monkeypatch.setattr(feeds, "MOST_EVENTS", 3)
    assert [client.get(f"/events.csv?{question}").status_code for question in ("", "when=weekend")] == [400, 200]


def test_the_grid_holds_certain_days_only(client):
    april = page(client, "/month")
    cells = {cell.css("b::text").get(): cell for cell in april.css("td")}
    assert [day for day, cell in cells.items() if cell.css("li")] == ["11", "13", "14", "15", "18", "29"]
    assert [cells[day].attrib["class"] for day in ("16", "17", "18", "29")] == ["plain", "blue", "red", "red"]
    assert cells["29"].css(".holiday::text").get() == "昭和の日"
    assert cells["18"].css(".badge::text").getall() == ["中止"]
    assert names(client, cells["18"].css("a.day").attrib["href"]) == ["朝市", "ジャズの夜", "刀剣展"]
    assert names(client, "/month") == ["刀剣展"]
    assert not page(client, "/month/2027-06").css("td li")
    assert names(client, "/month/2027-06") == ["蛍の夕べ"]


def test_vague_days_are_quoted_and_the_editors_notes_become_a_hint(client, town):
    for address in ("/?q=蛍", address_of(town, "蛍"), "/events.atom", "/events.csv", "/api/events"):
        body = client.get(address).text
        assert "「6月上旬」" in body
        assert "お確かめください" in body
        assert Doubt.VAGUE_DAY not in body
        assert "6月1日" not in body
    assert town.events(words=("蛍",))[0]["check"] == Doubt.VAGUE_DAY


def test_an_events_page_links_to_its_sources(client, town):
    shown = page(client, address_of(town, "ジャズ"))
    assert shown.css("article a::attr(href)").getall() == [OWN_PAGE, CITY.url]
    assert "500円" in shown.css("dd::text").getall()


def test_an_id_that_was_merged_away_leads_to_the_survivor(client, town):
    old, survivor = address_of(town, "朝市"), address_of(town, "植木市")
    change(town, "朝市", merged_into_id=find_event(town.database, survivor.removeprefix("/events/")).id)
    assert client.get(old).location == survivor


def test_a_hidden_event_is_nowhere_and_an_unlisted_one_says_so(client, town):
    change(town, "朝市", is_hidden=True)
    change(town, "植木市", status="unlisted")
    assert client.get(address_of(town, "朝市")).status_code == 404
    assert "載らなくなった" in client.get(address_of(town, "植木市")).text
    for address in ("/", "/month", *FEEDS):
        assert "朝市<" not in (body := client.get(address).text)
        assert "植木市" not in body
        assert address_of(town, "朝市").removeprefix("/events/") not in body


def test_text_from_sites_and_visitors_stays_text(client, town):
    markup = '"><script>alert(1)</script>'
    town.store(record(f"寄席{markup}", "4月20日", venue=markup, notes=markup, url="javascript:alert(1)"), url=OWN_PAGE)
    for address in ("/", "/month", address_of(town, "寄席"), f"/?q={markup}&area={markup}"):
        shown = page(client, address)
        assert not shown.css("script")
        assert all(link.startswith(("/", "#", "https://")) for link in shown.css("::attr(href)").getall())
        assert "default-src 'none'" in client.get(address).headers["Content-Security-Policy"]
    assert not any("javascript:" in client.get(address).text for address in FEEDS)


@pytest.mark.parametrize(
    "source",
    [
        "/home/secret/list.csv",
        r"C:\secret\list.csv",
        "https://me:secret@a.example/a.ics",
        "https://a.example/private-secret/a.ics",
        "https://a.example?key=secret",
    ],
)
def test_an_imported_files_path_or_password_is_never_published(client, town, source):
    store_import(town.database, source, [ImportedRow(record("餅つき", "4月20日"))], TODAY)
    for address in ("/", address_of(town, "餅つき"), *FEEDS):
        body = client.get(address).text.replace("\r\n ", "")
        assert "餅つき" in body
        assert "secret" not in body


@pytest.mark.parametrize(
    "question",
    [
        *("when=tomorrow", "when=today&from=2027-05-01", "from=2027-02-30", "to=0001-01-01", "to=1/2/2027"),
        *("from=2027-05-02&to=2027-05-01", "page=0", "page=²", "page=9999", "size=201", "q=%00", "q=" + "a" * 101),
    ],
)
def test_a_bad_parameter_gets_a_plain_page(client, question):
    for path in ("/", "/month", *FEEDS):
        response = client.get(f"{path}?{question}")
        assert response.status_code == 400
        assert Selector(response.text).css("main p::text").get()


@pytest.mark.parametrize(
    ("address", "status"),
    [("/month/2027-13", 400), ("/month/0000-01", 400), ("/month/2099-12", 200), ("/events/%00", 404), ("/x", 404)],
)
def test_odd_addresses(client, address, status):
    assert client.get(address).status_code == status


def test_nothing_can_be_posted(client):
    assert client.post("/").status_code == 405


def test_a_broken_database_is_not_named_to_visitors(client, town):
    with town.database.writing() as session:
        session.execute(text("DROP TABLE event_terms"))
    response = client.get("/")
    assert response.status_code == 503
    assert "events.db" not in response.text


def test_a_subscription_repeats_no_hours_over_days_that_may_be_off(client, town):
    town.store(record("陶芸教室", "4月20日～26日 10:00～12:00"), url=OWN_PAGE)
    assert "RRULE" in client.get("/events.ics?q=陶芸").text
    change(town, "陶芸教室", check=f"secret／{Doubt.UNREAD_EXCEPTION}")
    calendar = client.get("/events.ics?q=陶芸").text.replace("\r\n ", "")
    assert "陶芸教室" in calendar
    assert "RRULE" not in calendar
    assert "secret" not in calendar
