"""The service as a user starts it: in a process of its own."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import requests

from tests.support import ROOT

COMMAND = [sys.executable, "-m", "service"]
PATIENCE = 600  # seconds; a first start on a busy machine compiles the kernels


def run(*args):
    """Run the command to its end, on the home that the environment names."""
    return subprocess.run([*COMMAND, *args], cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE, check=False)


def direct_session():
    """A session that ignores any proxy in the environment."""
    session = requests.Session()
    session.trust_env = False
    return session


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_healthy(url):
    with direct_session() as session, suppress(requests.ConnectionError, requests.Timeout):
        return session.get(f"{url}/healthz", timeout=5).ok
    return False


@contextmanager
def server(home, log_path):
    """The address of a ready server, which is stopped on the way out."""
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with log_path.open("wb") as log:
        process = subprocess.Popen(
            [*COMMAND, "serve", "--port", str(port), "--workers", "2"],
            cwd=ROOT,
            env=os.environ | {"WORDRACK_HOME": str(home)},
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while not is_healthy(url):
            assert process.poll() is None, f"the server stopped:\n{log_path.read_text()}"
            assert time.monotonic() < deadline, f"the server never became ready:\n{log_path.read_text()}"
            time.sleep(0.1)
        yield url
    finally:
        process.terminate()
        try:
            process.wait(60)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            raise
