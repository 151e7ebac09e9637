"""The package works away from the checkout, with its declared dependencies alone. No registry is asked."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from importlib.metadata import distribution, distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from benchmarks.wire.party import Party
from benchmarks.wire.process import BotProcess
from farkle_bot.store import schema
from tests.process.helpers import sql

ROOT = Path(__file__).parents[2]
OUR_PACKAGES = Path(sysconfig.get_path("purelib"))
OFFLINE = ("--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir", "--disable-pip-version-check")


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


def from_a_wheel(folder):
    call(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder, cwd=ROOT)
    [wheel] = folder.glob("*.whl")
    return wheel


def from_a_git_url(folder):
    if not shutil.which("git"):
        pytest.skip("needs git")
    call("git", "init", "--bare", folder)
    git = ("git", "--git-dir", folder, "--work-tree", ROOT, "-c", "user.name=test", "-c", "user.email=test@localhost")
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    call(*git, "add", "--all", "--ignore-errors", cwd=ROOT, env=env)
    call(*git, "commit", "--no-gpg-sign", "--no-verify", "--message", "The working tree", cwd=ROOT, env=env)
    return f"git+{folder.as_uri()}"


def link_dependencies(requirements, site):
    for requirement in map(Requirement, requirements or ()):
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            needed = distribution(requirement.name)
            for top in {file.parts[0] for file in needed.files} - {"..", "__pycache__"}:
                if not (site / top).exists():
                    (site / top).symlink_to(needed.locate_file(top))
            link_dependencies(needed.requires, site)


@pytest.mark.parametrize("source", [from_a_wheel, from_a_git_url])
async def test_an_installed_bot_creates_its_database_and_plays(discord, tmp_path, source):
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    [site] = home.glob("lib/python*/site-packages")
    tools = os.environ | {"PYTHONPATH": str(OUR_PACKAGES)}  # Lends it pip and hatchling, for this one command.
    install = ("-m", "pip", "install", *OFFLINE, "--ignore-installed", "--no-compile", source(tmp_path / "source"))
    call(home / "bin" / "python", *install, env=tools, cwd=tmp_path)
    [installed] = distributions(name="farkle-bot", path=[str(site)])
    link_dependencies(installed.requires, site)

    party = Party(discord)
    async with BotProcess(discord, tmp_path / "elsewhere", (str(home / "bin" / "farkle-bot"), "run")) as bot:
        bot.variables["PYTHONPATH"] = ""
        await bot.start()
        await party.sit_down()
        assert (await party.step()).kind == "update"
        await bot.until(lambda: "Ready as" in bot.log())
        assert await bot.stop() == 0
    assert "WARNING" not in bot.log()
    assert sql(bot.database, "PRAGMA user_version") == [(max(schema.migrations()),)]
