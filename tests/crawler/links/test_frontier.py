import json
from datetime import date

from crawler.links.findings import Findings
from crawler.links.frontier import MONTHS_AHEAD, Frontier, Visit
from crawler.links.leads import Kind, Lead
from crawler.links.scope import page_key
from crawler.links.url_dates import add_months

SITE = "https://town.example/"
TODAY = date(2026, 10, 5)
PAST, SOON, LATER = date(2026, 9, 1), date(2026, 10, 6), date(2026, 12, 1)


def walk(findings_at, seed="", claimed=None):
    frontier = Frontier(TODAY, {page_key(SITE + seed)} if claimed is None else claimed)
    visit, paths = Visit(SITE + seed), []
    while visit:
        paths.append(visit.url.removeprefix(SITE))
        frontier.learn(visit, findings_at(paths[-1]) or Findings())
        visit = frontier.take()
    return paths


def lead(kind, path, day=None):
    return Lead(kind, SITE + path, day)


def calendar(has_events, offsets=(-1, 1)):
    """Its pages are named by how many months ahead they are."""

    def findings_at(path):
        ahead = int(path.removeprefix("?n="))
        leads = [lead(Kind.MONTH, f"?n={ahead + step}", add_months(TODAY, ahead + step)) for step in offsets]
        return Findings(leads, frozenset({"all year", path} if has_events(ahead) else {"all year"}))

    return [int(path.removeprefix("?n=")) for path in walk(findings_at, "?n=0")]


def test_listings_come_before_details_and_coming_events_before_past_ones():
    details = [lead(Kind.DETAIL, name, day) for name, day in (("past", PAST), ("later", LATER), ("soon", SOON))]
    pages = {
        "": Findings([*details, lead(Kind.MONTH, "dec", LATER), lead(Kind.PAGE, "p2")], frozenset("a"), LATER),
        "p2": Findings([lead(Kind.PAGE, "archive")], frozenset("b"), PAST),
        "soon": Findings([lead(Kind.PAGE, "next article")]),
    }
    assert walk(pages.get) == ["", "p2", "dec", "soon", "later", "archive", "past"]


def test_two_empty_months_do_not_end_a_calendar_but_three_do():
    assert calendar(lambda ahead: ahead in (0, 3, 7)) == list(range(7))


def test_a_calendar_that_always_has_something_ends_at_the_horizon():
    assert calendar(lambda ahead: True) == list(range(MONTHS_AHEAD + 1))


def test_a_sliding_row_of_months_is_left_too():
    assert calendar(lambda ahead: ahead == 0, offsets=range(-6, 7)) == list(range(9))


def test_months_known_only_as_the_next_are_counted_to_the_horizon():
    paths = walk(lambda path: Findings([lead(Kind.MONTH, path + "x")], frozenset({path})))
    assert len(paths) == MONTHS_AHEAD + 1


def test_an_old_month_given_as_the_seed_leads_on_to_the_coming_ones():
    months = [lead(Kind.MONTH, "202607/", date(2026, 7, 1)), lead(Kind.MONTH, "202609/", PAST)]
    pages = {"202608/": Findings(months), "202609/": Findings([lead(Kind.MONTH, "202610/", date(2026, 10, 1))])}
    assert walk(pages.get, "202608/") == ["202608/", "202609/", "202610/"]


def test_two_seeds_on_one_host_fetch_a_shared_page_once():
    pages, claimed = dict.fromkeys("ab", Findings([lead(Kind.DETAIL, "shared")])), set()
    assert [walk(pages.get, seed, claimed) for seed in "ab"] == [["a", "shared"], ["b"]]


def test_findings_survive_storage():
    findings = Findings([lead(Kind.MONTH, "a"), lead(Kind.DETAIL, "b", SOON)], frozenset("xy"), LATER)
    assert Findings.from_json(json.loads(json.dumps(findings.to_json()))) == findings
