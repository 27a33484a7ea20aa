"""Schemathesis, against a real server. FUZZ_EXAMPLES=500 makes it a long run."""

import os
import re
import subprocess
import sys

from tests.support import ROOT
from tests.support.processes import PATIENCE

EXAMPLES = os.environ.get("FUZZ_EXAMPLES")
PHASES = "examples,coverage,fuzzing" if EXAMPLES else "examples,fuzzing"
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_no_request_gets_a_500_or_an_answer_outside_the_schema(server, tmp_path):
    run = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "run", ROOT / "openapi.yaml", "--url", server.url),
            *("--checks", CHECKS, "--phases", PHASES, "--seed", "1", "--generation-database", "none"),
            *("--max-examples", EXAMPLES or "25", "--request-timeout", "60"),
            *("--suppress-health-check", "all", "--no-color"),
        ],
        cwd=tmp_path,
        env=os.environ | {"no_proxy": "127.0.0.1"},
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        check=False,
    )
    assert run.returncode == 0, run.stdout[-8000:] + run.stderr[-2000:]
    assert re.search(r"[1-9][0-9]{2,} generated", run.stdout)
    print(run.stdout)
