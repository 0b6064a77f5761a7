"""Sites that no crawl ever finishes."""

from tests.crawler.running import crawl, stored_events
from tests.crawler.web import Web, card, detail, listing

TOPICS = (
    "陶芸 書道 料理 手品 合唱 将棋 俳句 園芸 落語 写真 茶道 手話 囲碁 木工 朗読 卓球 染物 短歌 民謡 野鳥 昆虫 星空 "
    "防災 絵本 剣道"
)
COURSES = {f"{topic}教室": 10 + number for number, topic in enumerate(TOPICS.split())}


def statuses_after_two_crawls(database, server, pages, budget):
    assert "cut short" in crawl(database, server.url, "--max-pages", budget).out
    server.pages = pages
    for _ in range(2):
        assert "cut short" in crawl(database, server.url, "--max-pages", budget).out
    return {name: event["status"] for name, event in stored_events(database).items()}


def test_an_event_that_leaves_its_list_and_its_page_is_unlisted_though_other_events_pages_wait(tmp_path):
    def site(courses):
        cards = (card(name, day, f"/{day}", is_whole=False) for name, day in courses.items())
        return {"/": listing(*cards)} | {f"/{day}": detail(name, day) for name, day in courses.items()}

    with Web() as web:
        later = site({name: day for name, day in COURSES.items() if name != "書道教室"})
        statuses = statuses_after_two_crawls(tmp_path / "db", web.serve(site(COURSES)), later, budget=10)
    assert statuses == dict.fromkeys(COURSES, "scheduled") | {"書道教室": "unlisted"}


def test_in_a_list_without_end_an_event_that_vanishes_is_unlisted_but_none_that_is_pushed_beyond_the_budget(tmp_path):
    def site(cards):
        return {
            f"/?page={number}" if number > 1 else "/": listing(
                *cards[2 * number - 2 : 2 * number], links={"次へ": f"/?page={number + 1}"}
            )
            for number in range(1, len(cards) // 2 + 1)
        }

    cards = [card(name.replace("教室", form), day) for name, day in COURSES.items() for form in ("教室", "まつり")]
    newer = [card(name, 5) for name in ("朝市", "花火大会", "写生大会")]
    with Web() as web:
        later = site([*newer, *cards[1:]])
        statuses = statuses_after_two_crawls(tmp_path / "db", web.serve(site(cards)), later, budget=23)
    assert [name for name, status in statuses.items() if status != "scheduled"] == ["陶芸教室"]
    assert len(statuses) == 49


def test_no_budget_is_kept_back_for_own_pages_to_which_an_unread_list_links(tmp_path):
    cards = [card(name, day, f"/{day}", is_whole=day < 32) for name, day in COURSES.items()]
    lists = {
        f"/?page={number}" if number > 1 else "/": listing(
            *cards[2 * number - 2 : 2 * number], links={"次へ": f"/?page={number + 1}"} if number < 12 else None
        )
        for number in range(1, 13)
    }
    with Web() as web:
        server = web.serve(lists | {f"/{day}": detail(name, day) for name, day in COURSES.items()})
        crawl(tmp_path / "db", server.url)
        assert "/32" in server.paths
        server.hits.clear()
        crawl(tmp_path / "db", server.url, "--max-pages", 10)
    assert server.paths == list(lists)[:10]
