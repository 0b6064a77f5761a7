import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def serving(*arguments, cwd=None):
    """Runs a command until the block ends, and gives the address that it announced."""
    command = [sys.executable, "-m", "moyooshi", *arguments]
    with subprocess.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        try:
            announcement = next(line for line in process.stderr if line.startswith(b"Serving"))
            yield re.search(r"http\S+", announcement.decode())[0]
        finally:
            can_interrupt = os.name == "posix" and signal.getsignal(signal.SIGINT) is not signal.SIG_IGN
            process.send_signal(signal.SIGINT if can_interrupt else signal.SIGTERM)
            try:
                assert b"Traceback" not in process.communicate(timeout=30)[1]
            finally:
                process.kill()
