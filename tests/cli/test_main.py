"""The command as a whole."""

import re

import pytest

from tests.support import processes


def test_help_lists_the_commands(wordrack):
    assert {"serve", "lexicon", "check", "anagrams", "move", "score"} <= set(
        re.findall(r"\w+", wordrack.output("--help"))
    )


@pytest.mark.parametrize("port", ["70000", "http"])
def test_serve_refuses_a_bad_port(wordrack, port):
    assert "--port" in wordrack.error("serve", "--port", port)


@pytest.mark.usefixtures("home")
@pytest.mark.parametrize(("word", "status"), [("quiz", 0), ("quizz", 1)])
def test_exit_status_reaches_the_shell_and_a_pipe_gets_no_progress(word, status):
    run = processes.run("check", word)
    assert (run.returncode, run.stderr) == (status, "")


def test_second_process_gets_the_same_answer_from_cached_kernels(wordrack):
    here = wordrack.output("anagrams", "cmal?")
    run = processes.run("anagrams", "cmal?")
    assert (run.returncode, run.stdout, run.stderr) == (0, here, "")
