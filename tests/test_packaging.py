"""The pinned requirements say what pyproject.toml says."""

import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
DECLARED = {
    "requirements.txt": PROJECT["dependencies"],
    "requirements-dev.txt": PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"],
}
each_file = pytest.mark.parametrize("file", DECLARED)


def pins(file):
    """Each pin, with the comment under it that says what asked for it."""
    entries = re.findall(r"^([^#\s].*)\n((?: +#.*\n)*)", (ROOT / file).read_text(), re.MULTILINE)
    return {Requirement(line): comment for line, comment in entries}


@each_file
def test_the_direct_pins_are_the_declared_dependencies(file):
    direct = {pin.name for pin, comment in pins(file).items() if "(pyproject.toml)" in comment}
    assert direct == {canonicalize_name(Requirement(line).name) for line in DECLARED[file]}


@each_file
def test_pins_are_exact_and_within_the_declared_ranges(file):
    ranges = {canonicalize_name(wanted.name): wanted.specifier for wanted in map(Requirement, DECLARED[file])}
    for pin in pins(file):
        (exact,) = pin.specifier
        assert exact.operator == "==", pin
        assert pin.name not in ranges or exact.version in ranges[pin.name], pin


def test_the_tests_run_on_the_runtime_pins():
    runtime, dev = (
        {(pin.name, pin.specifier) for pin in pins(file)} for file in ("requirements.txt", "requirements-dev.txt")
    )
    assert runtime <= dev


@each_file
def test_pins_name_no_index_or_local_path(file):
    assert not re.search(r"/|^-", (ROOT / file).read_text(), re.MULTILINE)
