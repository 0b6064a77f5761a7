"""An editor at her desk: the commands, and the sheet as Excel hands it back."""

import csv
import io
import json

from click.testing import CliRunner

from moyooshi.cli import main


def run(world, *arguments, status=0):
    result = CliRunner().invoke(main, [*map(str, arguments), "--db", world.location], catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return result


def ids(world, **wanted):
    return [event["id"] for event in world.events(**wanted)]


def column(world, key, **wanted):
    return [event[key] for event in world.events(**wanted)]


def shown(world, public_id):
    return json.loads(run(world, "show", public_id, "--format", "json").stdout)


def reviewed(world):
    return [json.loads(line) for line in run(world, "review", "--format", "jsonl").stdout.splitlines()]


def exported(world):
    return list(csv.DictReader(io.StringIO(run(world, "query", "--format", "csv").stdout.lstrip("\ufeff"))))


def save(path, rows, headers=None, encoding="cp932"):
    with path.open("w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, headers or list(rows[0]), extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)
    return path
