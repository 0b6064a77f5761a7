from datetime import timedelta
from threading import Thread

from storage import clock
from tests.moyooshi.workers.running import Workers, wait_until
from tests.simulation.fortnight import live_a_fortnight
from tests.simulation.prefecture import Prefecture


def test_a_fortnight_on_two_workers(postgresql_url, tmp_path):
    logs = {}

    def has_ended(log):
        assert all(worker.poll() is None for worker in logs)
        return any(f"next round is at {clock.today() + timedelta(days=1)}" in line for line in log)

    def run_round():
        while len(logs) < 2:
            worker = workers.start(postgresql_url, prefecture.config)
            logs[worker] = []
            Thread(target=logs[worker].extend, args=(worker.stdout,), daemon=True).start()
        wait_until(lambda: all(map(has_ended, logs.values())))

    with Prefecture(tmp_path, postgresql_url, sites_per_batch=4) as prefecture, Workers() as workers:
        live_a_fortnight(prefecture, run_round)
    assert all(any("http://127.0.0.1" in line for line in log) for log in logs.values()), "one worker did it all"
