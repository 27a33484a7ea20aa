"""Boggle batches, sent and read."""

import json

BEST = "perslatgsineters"
BATCH = "/v1/boggle/batch"


def send(api, body, **query):
    return api.client.post(BATCH, data=body, query_string={"detail": "totals"} | query, buffered=True)


def answers(api, body, **query):
    response = send(api, body, **query)
    assert (response.status_code, response.mimetype) == (200, "application/x-ndjson"), response.text[:500]
    return [json.loads(line) for line in response.data.splitlines()]


def solved(api, board, line, **options):
    """The line that a batch owes for a board, by way of /v1/boggle/solve."""
    answer = api.boggle(board, **{"detail": "totals"} | options)
    del answer["lexicon"]
    return {"line": line} | answer


def outline(lines):
    """Each answer's line, and its error code or None."""
    return [(answer["line"], answer.get("error", {}).get("code")) for answer in lines]
