"""Workers as real processes."""

import subprocess
import sys
import time
from contextlib import ExitStack

from tests.crawler.running import Run
from tests.postgresql import PASSWORD, run_sql

_PATIENCE_SECONDS = 150


def wait_until(condition):
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Workers(ExitStack):
    def start(self, url, config, *arguments, prelude=""):
        """`prelude` is Python to run first."""
        script = f"{prelude}\nfrom moyooshi.cli import main; main()"
        command = [sys.executable, "-X", "utf8", "-c", script, "worker", "--db", url, "--config", config, *arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        process = self.enter_context(subprocess.Popen(command, **pipes))
        self.callback(process.kill)
        return process


def outcome(process):
    out, err = process.communicate(timeout=_PATIENCE_SECONDS)
    assert "Traceback" not in err, err
    assert PASSWORD not in out + err
    return Run(process.returncode, out, err)


def jobs_table(url):
    ((schema,),) = run_sql(url, "SELECT nspname FROM pg_namespace WHERE nspname LIKE 'moyooshi_queue%'")
    return f"{schema}.procrastinate_jobs"


def jobs(url):
    """Each one's status and first site."""
    return run_sql(url, f"SELECT status, args #>> '{{claim,seeds,0,url}}' FROM {jobs_table(url)}")
