"""These tests run the download under Wine, always aimed at a stand-in Discord on loopback."""

import shutil
import subprocess

import pytest

from tests.process.conftest import discord  # noqa: F401 (a fixture)
from tests.windows import wine


@pytest.fixture(scope="session")
def download(tmp_path_factory):
    """The project as someone would unpack it, in a folder with an awkward name. The tests share its `.venv`."""
    folder = tmp_path_factory.mktemp("windows") / "Zoë's dés & Łódź (1)"
    listing = ("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    for name in subprocess.check_output(listing, cwd=wine.ROOT, text=True).split("\0"):
        if (wine.ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(wine.ROOT / name, folder / name)
    return folder
