"""One good request for each job, for tests of what the endpoints have in common."""

from typing import NamedTuple

from tests.support.boards import CAT


class Job(NamedTuple):
    method: str
    path: str
    fields: dict

    def send(self, api, **more):
        fields = self.fields | more
        return api.client.get(self.path, query_string=fields) if self.method == "GET" else api.send(self.path, **fields)


JOBS = {
    "word": Job("GET", "/v1/words/zorp", {}),
    "anagrams": Job("GET", "/v1/anagrams", {"rack": "zorp?"}),
    "check": Job("POST", "/v1/words/check", {"words": ["cat", "zorp"]}),
    "score": Job("POST", "/v1/score", {"at": "8G", "word": "ZORP"}),
    "moves": Job("POST", "/v1/moves", {"board": CAT, "rack": "ZORPS?"}),
    "best": Job("POST", "/v1/moves/best", {"board": CAT, "rack": "ZORPS?"}),
    "boggle": Job("POST", "/v1/boggle/solve", {"board": "zorcapste"}),
}
GETS = [name for name, job in JOBS.items() if job.method == "GET"]
POSTS = [name for name, job in JOBS.items() if job.method == "POST"]
