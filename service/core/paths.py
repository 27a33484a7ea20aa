"""Where wordrack finds what it ships with, and where it keeps what it builds."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries data/ and openapi.yaml inside the package; a checkout has them beside it.
BUNDLE = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parent
DATA = BUNDLE / "data"


def home() -> Path:
    """The folder for the user's lexicons and for everything compiled."""
    return Path(os.environ.get("WORDRACK_HOME") or platformdirs.user_data_dir("wordrack")).expanduser().absolute()
