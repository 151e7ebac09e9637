"""The lowest version that an install may choose of each dependency is the one that these tests run on."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def pinned_versions(name):
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pins = (Requirement(line) for line in lines if not line.startswith("#"))
    return [Version(each.version) for pin in pins if canonicalize_name(pin.name) == name for each in pin.specifier]


@pytest.mark.parametrize("text", [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["demo"]])
def test_the_lowest_version_allowed_is_the_pinned_one(text):
    wanted = Requirement(text)
    lowest = [Version(each.version) for each in wanted.specifier if each.operator in (">=", "==")]
    assert lowest == [min(pinned_versions(canonicalize_name(wanted.name)))]
