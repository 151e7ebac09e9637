"""Builds a Windows Python, a Wine prefix and a folder of Windows wheels in `.wine`, and keeps them for the next run.

It asks conda-forge and the package index. Delete the folder to build it afresh.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path, PureWindowsPath

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / ".wine"
PYTHON = FOLDER / "python"
PREFIX = FOLDER / "prefix"
WHEELS = FOLDER / "wheels"
VERSION = "3.11"
"""This is the oldest that the bot supports. Later ones call functions that Wine 8 lacks."""

_TOOLS = {
    "wine": "On Debian or Ubuntu: apt-get install wine wine64",
    "micromamba": "It fetches a Python for Windows. See https://mamba.readthedocs.io",
}


def windows_path(path):
    return str(PureWindowsPath("Z:", path))


VARIABLES = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    "WINEPATH": f"{windows_path(PYTHON)};{windows_path(PYTHON / 'Library' / 'bin')}",
    # NumPy needs a function that only Microsoft's C runtime has. The rest would wait for someone to click.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winedbg.exe,winemenubuilder.exe=",
    "LC_ALL": "C.UTF-8",
    "PYTHONPATH": "",
    "PIP_NO_INDEX": "1",
    "PIP_FIND_LINKS": windows_path(WHEELS),
}


def run(*command, **options):
    return subprocess.run(command, check=True, text=True, **options)


def build_python():
    platform = ("--platform", "win-64", "--override-channels", "--channel", "conda-forge")
    run("micromamba", "create", "--quiet", "--yes", "--prefix", PYTHON, *platform, f"python={VERSION}")


def build_prefix():
    run("wine", "winecfg", "-v", "win10", env=os.environ | VARIABLES)


def fetch_wheels():
    """uv chooses them, because pip would read each package's conditions as if for this system."""
    chosen = run(
        *(sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "-", "--extra", "demo", "--quiet"),
        *("--constraint", "constraints.txt", "--python-version", VERSION, "--python-platform", "windows"),
        *("--no-annotate", "--no-header"),
        input="hatchling",
        stdout=subprocess.PIPE,
        cwd=ROOT,
        env=os.environ | {"UV_SYSTEM_CERTS": "1"},
    )
    run(
        *(sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--no-deps"),
        *("--platform", "win_amd64", "--python-version", VERSION, "--dest", WHEELS, *chosen.stdout.split()),
    )


def build(folder, step, made_from=""):
    receipt = folder.with_suffix(".built")
    if receipt.exists() and receipt.read_text() == made_from:
        return
    print(f"Building {folder}", flush=True)
    receipt.unlink(missing_ok=True)
    shutil.rmtree(folder, ignore_errors=True)
    step()
    receipt.write_text(made_from)


if __name__ == "__main__":
    missing = [f"`make windows` needs {tool}. {advice}" for tool, advice in _TOOLS.items() if not shutil.which(tool)]
    if missing:
        sys.exit("\n".join(missing))
    FOLDER.mkdir(exist_ok=True)
    build(PYTHON, build_python, VERSION)
    build(PREFIX, build_prefix)
    build(WHEELS, fetch_wheels, VERSION + (ROOT / "constraints.txt").read_text())
