"""Install as a user does, away from the checkout, and run the demo and the main job."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.crawler.web import Web, events

pytestmark = pytest.mark.install

CHECKOUT = Path(__file__).parents[1]


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", errors="replace", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(folder, environment):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", folder / "dist", CHECKOUT, env=environment)
    return next((folder / "dist").glob("*.whl"))


def git_url(folder, environment):
    """A repository of the files as they are now, committed or not."""
    repository = folder / "repository"
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=CHECKOUT).split("\0"):
        if (CHECKOUT / name).is_file():
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, repository / name)
    author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for command in (["init"], ["add", "."], [*author, "commit", "--message", "Snapshot"]):
        run("git", *command, cwd=repository)
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_runs_the_demo_and_the_main_job(source, tmp_path, users_environment):
    scripts = tmp_path / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    requirement = source(tmp_path, users_environment)
    run(scripts / "python", "-m", "pip", "install", "--quiet", "--no-compile", requirement, env=users_environment)

    desk = tmp_path / "編集 机"
    desk.mkdir()
    options = {"cwd": desk, "env": {**os.environ, "PYTHONPATH": "", "PYTHONUTF8": "1", "MOYOOSHI_DB": "events.db"}}
    assert "駅前ふれあい朝市" in run(scripts / "moyooshi", "demo", **options)
    assert (desk / "moyooshi-demo.csv").exists()

    with Web() as web:
        run(scripts / "moyooshi", "crawl", "--delay", "0", web.serve({"/": events("陶芸")}).url, **options)
    run(scripts / "moyooshi", "export", "events.csv", **options)
    assert "陶芸教室" in (desk / "events.csv").read_text(encoding="utf-8-sig")

    count_shipped = "from seeds.lists import shipped_seeds; print(len(shipped_seeds()))"
    assert int(run(scripts / "python", "-c", count_shipped, **options)) > 0
