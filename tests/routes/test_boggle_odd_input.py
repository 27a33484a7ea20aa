"""The sweep of test_odd_input.py, over the other Boggle endpoints."""

import json

import pytest

from tests.routes.test_odd_input import HOLE, ODD_JSON, ODD_QUERY, ODD_TEXT, assert_answered_or_refused, with_a_hole
from tests.support.api import problem_of
from tests.support.batches import BATCH, answers

BODIES = [
    ("solve", {"board": "cat/dog", "level": "casual", "seed": 1, "rules": "big", "min_length": 3, "scores": {"3": 1}}),
    ("check", {"board": "cat/dog", "words": ["cat"], "allow": ["tac"], "exclude": ["dog"], "scores": [1]}),
    ("check", {"board": "cat/dog", "players": [{"name": "A", "words": ["cat"]}], "cancel_shared": True}),
    ("generate", {"dice": [["A"], "B", "C", "T"], "seed": 1, "max_words": 9, "vocabulary": "all"}),
    ("stats", {"dice": ["AE", "B", "C", "T"], "boards": 1}),
]


@pytest.mark.parametrize(("job", "body"), BODIES)
def test_odd_value_anywhere_in_a_body(api, job, body):
    path = f"/v1/boggle/{job}"
    api.post(path, **body)
    for template in map(json.dumps, with_a_hole(body)):
        for odd in ODD_JSON:
            response = api.client.post(path, data=template.replace(json.dumps(HOLE), odd))
            assert_answered_or_refused(response, (odd[:20], template))


def test_odd_value_anywhere_in_a_json_line(api):
    templates = map(json.dumps, with_a_hole({"id": 1, "board": [["C", "A"], ["T", "S"]]}))
    lines = [template.replace(json.dumps(HOLE), odd) for template in templates for odd in ODD_JSON]
    response = api.client.post(BATCH, data="\n".join(['{"board":"cat/dog"}'] * 2 + lines), buffered=True)
    assert (response.status_code, response.data.count(b"\n")) == (200, 2 + len(lines))


def test_odd_text_in_a_batch(api):
    for odd in ODD_TEXT:
        assert "count" in answers(api, f"cat/dog\n{odd}\n\nstreaedlp".encode(errors="surrogatepass"))[-1], odd[:20]


@pytest.mark.parametrize("name", ["detail", "layout", "rules", "min_length", "scores", "encoding", "exclude"])
def test_odd_value_in_a_batch_query(api, name):
    for odd in ODD_QUERY:
        response = api.client.post(f"{BATCH}?{name}={odd}", data="cat/dog", buffered=True)
        assert response.status_code == 200 or problem_of(response, 422), odd[:20]


def test_odd_size_of_dice(api):
    for odd in ODD_QUERY:
        assert problem_of(api.client.get(f"/v1/boggle/dice?size={odd}"), 422)
