"""The manual and the help texts keep up with the commands."""

import re
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from moyooshi.cli import COMMANDS, main
from storage.feeds.sheet import HEADERS
from tests.storage.world import record

DOCS = Path(__file__).parents[3] / "docs"


@pytest.mark.parametrize("name", COMMANDS)
def test_the_manual_covers_every_command_and_option(name):
    sections = dict(re.findall(r"^## (\w+)\n(.*?)(?=^## |\Z)", (DOCS / "commands.md").read_text("utf-8"), re.M | re.S))
    command = main.get_command(click.Context(main), name)
    params = [param for each in (command, *getattr(command, "commands", {}).values()) for param in each.params]
    options = {option.opts[0] for option in params if isinstance(option, click.Option)}
    assert set(re.findall(r"`(--[a-z-]+)", sections[name])) == options


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_with_an_example(name):
    assert f"  moyooshi {name}" in CliRunner().invoke(main, [name, "--help"]).stdout


def test_the_manual_covers_every_column_and_key(world):
    manual = (DOCS / "formats.md").read_text("utf-8")
    world.store(record("朝市", "5月9日"))
    assert [header for header in HEADERS if f"| {header} |" not in manual] == []
    assert [key for key in world.events()[0] if f"`{key}`" not in manual] == []


def test_extract_starts_without_the_crawler_or_the_database():
    script = "import sys, moyooshi.cli.extract; sys.exit(bool({'scrapy', 'sqlalchemy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.parametrize("group", [[], ["sites"], ["db"]])
def test_no_summary_is_cut_off_in_a_list_of_commands(group):
    listed = CliRunner().invoke(main, [*group, "--help"], terminal_width=78).stdout.partition("Commands:")[2]
    assert listed and "..." not in listed
