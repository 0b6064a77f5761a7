from concurrent.futures import ThreadPoolExecutor
from functools import partial

from crawler.links.scope import server_of
from crawler.report import SiteReport
from moyooshi.operating import claiming
from moyooshi.operating.claiming import claim_due, release, renew
from moyooshi.operating.config import Budgets, Config
from moyooshi.operating.outcomes import record_outcomes
from seeds.lists import Seed
from storage.timing.roster import add_sites

ONE_AT_A_TIME = Config(budgets=Budgets(sites_per_batch=1))


def add(world, *urls):
    with world.database.writing() as session:
        add_sites(session, map(Seed, urls))


def test_a_host_is_held_under_all_its_spellings_until_it_is_released(world):
    add(world, "https://www.a.example/", "http://a.example/hall/", "https://b.example/")
    first, second, third = (claim_due(world.database, ONE_AT_A_TIME) for _ in range(3))
    assert (first.seeds, second.seeds, third) == (
        (Seed("https://www.a.example/"),),
        (Seed("https://b.example/"),),
        None,
    )
    record_outcomes(world.database, [SiteReport(first.seeds[0], is_finished=True)], first.round_at)
    release(world.database, first)
    assert claim_due(world.database, ONE_AT_A_TIME).seeds == (Seed("http://a.example/hall/"),)


def test_a_site_that_has_moved_holds_its_new_host_too(world):
    add(world, "https://old.example/")
    moved = SiteReport(Seed("https://old.example/"), moved_to="https://new.example/", is_finished=True)
    record_outcomes(world.database, [moved])
    add(world, "https://new.example/hall/")
    world.wait(1)
    assert claim_due(world.database, ONE_AT_A_TIME)
    assert claim_due(world.database, ONE_AT_A_TIME) is None


def test_a_lapsed_claim_goes_to_another_and_cannot_be_renewed_or_released_over_it(world, monkeypatch):
    add(world, "https://a.example/")
    with monkeypatch.context() as patch:
        patch.setattr(claiming, "LEASE_SECONDS", 0)
        lapsed = claim_due(world.database, ONE_AT_A_TIME)
    taken = claim_due(world.database, ONE_AT_A_TIME)
    assert (renew(world.database, lapsed), renew(world.database, taken)) == (False, True)
    release(world.database, lapsed)
    assert claim_due(world.database, ONE_AT_A_TIME) is None


def test_claims_made_at_once_share_no_host(world):
    add(world, *(f"https://{number % 12}.example/{number}" for number in range(36)))
    claim = partial(claim_due, world.database, Config(budgets=Budgets(sites_per_batch=5)))
    with ThreadPoolExecutor(4) as pool:
        claims = list(filter(None, pool.map(lambda _: claim(), range(12))))
    hosts = [host for each in claims for host in {server_of(seed.url) for seed in each.seeds}]
    assert len(hosts) == len(set(hosts)) == 12
