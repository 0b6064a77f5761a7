"""From `sites add`, through two weeks of sites that change and fail, to right feeds."""

from tests.simulation.fortnight import live_a_fortnight
from tests.simulation.prefecture import Prefecture


def test_a_prefecture_runs_unattended_on_sqlite(tmp_path):
    with Prefecture(tmp_path, tmp_path / "events.db") as prefecture:

        def run_round():
            assert prefecture.run_once().exit_code == prefecture.status()["needs_person"]

        live_a_fortnight(prefecture, run_round)
