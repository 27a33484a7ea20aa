"""What the tests share: a checking client, board drawing, word lists and processes."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
