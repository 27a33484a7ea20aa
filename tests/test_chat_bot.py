"""examples/chat_bot.py, on a real server."""

import runpy
import socket
import subprocess
import sys

import pytest

from tests.support import ROOT
from tests.support.processes import PATIENCE

EXAMPLE = ROOT / "examples" / "chat_bot.py"
Bot = runpy.run_path(str(EXAMPLE))["Bot"]


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.mark.parametrize(
    ("message", "start"),
    [
        ("!check quiz", "QUIZ is a word, worth 22."),
        ("!CHECK recieve", "RECIEVE is not a word. Did you mean RECEIVE"),
        ("!check ../rules?x#", "../RULES?X# is not a word."),
        ("!check /", "/ is not a word."),
        ("!define zebras", "ZEBRA: "),
        ("!define qqq", "I have no definition of QQQ."),
        ("!hooks quiz", "[S] QUIZ []"),
        ("!anagrams cmal", "CALM (8), CLAM (8), "),
        ("!match c?t", "CAT, CIT, COT, CUT"),
        ("!match qqq*", "No words."),
        ("!match c4t", "The pattern has '4'"),
        ("!check ..", "Try !check"),
        ("!dance now", "Try !check"),
    ],
)
def test_reply(server_url, message, start):
    assert Bot(server_url).reply(message).startswith(start)


def test_chatter_gets_no_reply(server_url):
    assert Bot(server_url).reply("check this out") is None


def test_server_that_is_down():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        bot = Bot(f"http://127.0.0.1:{deaf.getsockname()[1]}")
        assert bot.reply("!check quiz") == "The word service is not answering."


def test_in_a_terminal(server_url):
    command = [sys.executable, EXAMPLE, server_url]
    run = subprocess.run(
        command, input="!anagrams cmal\n", capture_output=True, text=True, timeout=PATIENCE, check=True
    )
    assert run.stdout.endswith(" and 1 more\n")
