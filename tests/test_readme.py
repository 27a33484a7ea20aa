"""Every curl example in the README gives the answer printed under it."""

import json
import os
import re
import shlex
import shutil
import subprocess

import pytest

from tests.support import ROOT

README_ADDRESS = "localhost:8000"


def is_whole(command):
    """Whether a shell would run the command, rather than wait for another line."""
    try:
        shlex.split(command)
    except ValueError:  # an open quote, or a backslash at the end
        return False
    return True


def curl_examples(markdown):
    """(command, printed answer) for each `$ curl` in a console block."""
    for block in re.findall(r"^```console\n(.*?)^```", markdown, re.MULTILINE | re.DOTALL):
        for entry in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            if entry.startswith("curl "):
                command, *lines = entry.splitlines()
                while not is_whole(command):
                    command += "\n" + lines.pop(0)
                yield command, "\n".join(lines)


EXAMPLES = list(curl_examples((ROOT / "README.md").read_text("utf-8")))


def path_of(command):
    address = re.search(rf"{README_ADDRESS}(/[\w/.-]*)", command)
    assert address, f"an example must call {README_ADDRESS}: {command}"
    return address[1]


def test_examples_may_span_lines():
    markdown = "```console\n$ ls\nfile\n$ curl a \\\n  -d '{\n}'\n{\n}\n$ curl b\n[]\n```\n"
    assert list(curl_examples(markdown)) == [("curl a \\\n  -d '{\n}'", "{\n}"), ("curl b", "[]")]


@pytest.mark.parametrize("job", ["/v1/words/", "/v1/anagrams", "/v1/score", "/v1/moves", "/v1/boggle/solve"])
def test_each_job_has_an_example(job):
    assert any(path_of(command).startswith(job) for command, _ in EXAMPLES)


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
@pytest.mark.parametrize(("command", "printed"), EXAMPLES, ids=[path_of(command) for command, _ in EXAMPLES])
def test_example_gives_the_printed_answer(server_url, tmp_path, command, printed):
    # Through a shell, so that an example whose quoting is wrong fails here as it would for a reader.
    run = subprocess.run(
        ["sh", "-c", command.replace(README_ADDRESS, server_url.removeprefix("http://"))],
        cwd=tmp_path,
        env=os.environ | {"no_proxy": "*"},
        capture_output=True,
        timeout=60,
        check=False,
    )
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout) == json.loads(printed)
