"""The service under a real gunicorn."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.jobs import JOBS
from tests.support.processes import direct_session


@pytest.fixture
def call(server_url):
    def send(method, path, **options):
        with direct_session() as session:
            return session.request(method, server_url + path, timeout=60, **options)

    return send


def run_job(call, job, **more):
    return call(job.method, job.path, **{"params" if job.method == "GET" else "json": job.fields | more})


def test_health(call):
    assert call("GET", "/healthz").json() == {"status": "ok"}


@pytest.mark.parametrize("job", JOBS)
def test_another_process_gives_the_same_bytes(call, api, job):
    response = run_job(call, JOBS[job])
    assert (response.status_code, response.content) == (200, JOBS[job].send(api).data)


def test_requests_at_once_do_not_mix(call, api, pets):
    asked = [(job, lexicon) for job in JOBS.values() for lexicon in ("english", pets)]
    expected = [job.send(api, lexicon=lexicon).data for job, lexicon in asked]
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda pair: run_job(call, pair[0], lexicon=pair[1]).content, asked * 10)
    assert list(answers) == expected * 10


def test_every_worker_sees_a_lexicon_built_while_it_runs(call, add_lexicon):
    for words, valid in ((["CAT"], False), (["ZORP"], True)):
        lexicon = add_lexicon("live", words)
        assert {run_job(call, JOBS["word"], lexicon=lexicon).json()["valid"] for _ in range(10)} == {valid}


def test_no_request_fails_while_a_lexicon_is_rebuilt(call, add_lexicon):
    lexicon, answers = add_lexicon("busy", ["ZORP"]), []
    with ThreadPoolExecutor(1) as pool:
        rebuilding = pool.submit(lambda: [add_lexicon("busy", ["ZORP", "Z" + "O" * n]) for n in range(2, 12)])
        while not rebuilding.done():
            answers.append(call("GET", "/v1/anagrams", params={"rack": "zorp", "lexicon": lexicon}))
    assert len(rebuilding.result()) == 10
    assert {(answer.status_code, answer.json().get("count")) for answer in answers} == {(200, 1)}


def test_chunked_body(call):
    body = json.dumps({"at": "8D", "word": "ZEBRA"}).encode()
    assert call("POST", "/v1/score", data=iter([body[:10], body[10:]])).json()["score"] == 52


@pytest.mark.parametrize("text", ["and%2For", "cat%00", "%E7%8C%AB", "%FF"])
def test_text_that_tiles_cannot_spell_is_not_a_word(call, text):
    assert call("GET", f"/v1/words/{text}").json()["valid"] is False


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("POST", "/v1/score", "{", 400),
        ("GET", "/v1/nothing", None, 404),
        ("GET", "/v1/score", None, 405),
        ("POST", "/v1/moves", '{"rack": "CA4"}', 422),
        pytest.param("POST", "/v1/moves", '{"board": ' + "[" * 50_000 + "]" * 50_000 + "}", 422, id="deep nesting"),
    ],
)
def test_error_is_a_problem_and_the_connection_stays_usable(server_url, method, path, body, status):
    with direct_session() as session:
        response = session.request(method, server_url + path, data=body, timeout=60)
        assert (response.status_code, response.headers["Content-Type"]) == (status, "application/problem+json")
        assert response.json()["detail"]
        assert session.get(f"{server_url}/v1/words/quiz", timeout=60).json()["score"] == 22
