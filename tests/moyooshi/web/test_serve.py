import socket
from urllib.request import urlopen

import pytest
from click.testing import CliRunner

from moyooshi.cli import main
from tests.moyooshi.web.serving import serving


def test_it_listens_on_loopback_and_names_its_public_address(town):
    options = ["--port", "0", "--title", "みどりの催し", "--public-url", "https://town.example/events/"]
    with serving("serve", "--db", town.location, *options) as address, urlopen(address + "events/") as response:
        body = response.read().decode()
    assert address.startswith("http://127.0.0.1:")
    for text in ("みどりの催し", 'href="/events/static/page.css"', 'value="https://town.example/events/events.ics"'):
        assert text in body


def test_the_demo_is_served(tmp_path):
    with serving("demo", "--serve", cwd=tmp_path) as address, urlopen(address) as response:
        assert "駅前ふれあい朝市" in response.read().decode()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [([], "cannot listen"), (["--db", "typo.db"], "no database"), (["--public-url", "town.example"], "like https://")],
)
def test_trouble_gets_one_line(town, arguments, cause):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = CliRunner().invoke(main, ["serve", "--db", town.location, "--port", port, *arguments])
    [line] = result.stderr.splitlines()
    assert result.exit_code
    assert cause in line
