"""Solve a file of Boggle boards on a wordrack server, and print the best one.

python examples/boggle_batch.py boards.txt [http://localhost:8000]
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import requests


def solve(boards: Path, server: str) -> Iterator[dict]:
    """An answer for each board, as it arrives. If the batch is cut short, requests raises ChunkedEncodingError."""
    with (
        boards.open("rb") as body,
        requests.post(f"{server}/v1/boggle/batch?detail=totals", body, stream=True, timeout=60) as response,
    ):
        if not response.ok:
            sys.exit(response.json()["detail"])
        yield from map(json.loads, response.iter_lines(1 << 16))


def main(boards: str, server: str = "http://localhost:8000") -> None:
    solved, best = 0, None
    for answer in solve(Path(boards), server):
        if "error" in answer:
            print(f"line {answer['line']}: {answer['error']['detail']}", file=sys.stderr)
            continue
        solved += 1
        if best is None or answer["score"] > best["score"]:
            best = answer
    print(f"Solved {solved} boards.")
    if best:
        print(f"The best is on line {best['line']}: {best['count']} words, {best['score']} points.")


if __name__ == "__main__":
    main(*sys.argv[1:])
