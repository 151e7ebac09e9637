"""Installs the bot in `.venv` when that is needed, and runs it. `run-on-windows.bat` calls this on Windows.

It runs before anything is installed, so it uses the standard library alone.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).absolute().parents[1]
VENV = PROJECT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
RECEIPT = VENV / "installed.txt"
"""This says what was installed, and from which files. It is written only when an install has finished."""


def main(arguments: list[str]) -> int:
    arguments = arguments or ["run"]
    try:
        install_if_needed(with_demo=arguments[0] == "demo")
    except (OSError, subprocess.CalledProcessError) as error:
        if isinstance(error, OSError):
            print(error, file=sys.stderr)
        print(
            "\nThe bot could not be installed, for the reason above. Check that this computer is online, that you may"
            f" write in {PROJECT}, and that the bot is not running in another window. Then try again.",
            file=sys.stderr,
        )
        return 1
    except KeyboardInterrupt:
        print("\nThe install was stopped. The next start will finish it.", file=sys.stderr)
        return 1
    # Ctrl-C reaches the bot as well, and its exit is waited for. The bot would inherit SIG_IGN, but not a handler.
    signal.signal(signal.SIGINT, lambda *_: None)
    env = os.environ | {"LAUNCHED_WITH": r".\run-on-windows"}  # The bot names this when it says what to type next.
    return subprocess.call([PYTHON, "-P", "-m", "farkle_bot", *arguments], cwd=PROJECT, env=env)


def install_if_needed(*, with_demo: bool) -> None:
    requirement = ".[demo]" if with_demo else "."
    sources = fingerprint()
    would_serve = (f"{sources} {requirement}", f"{sources} .[demo]")
    if RECEIPT.exists() and RECEIPT.read_text() in would_serve and python_can_import("sys"):
        return
    print("Installing the bot. This can take a few minutes.", flush=True)
    RECEIPT.unlink(missing_ok=True)
    if not python_can_import("pip"):
        subprocess.run([sys.executable, "-m", "venv", "--clear", VENV], check=True)
    # The install is not editable, since Python 3.11 on Windows misreads the path to a folder with accents.
    options = ("--quiet", "--disable-pip-version-check", "--constraint", "constraints.txt")
    subprocess.run([PYTHON, "-m", "pip", "install", *options, requirement], cwd=PROJECT, check=True)
    RECEIPT.write_text(f"{sources} {requirement}")


def fingerprint() -> str:
    """Return a hash of all that gets installed. Dates would not do, as files from a zip keep their old ones."""
    files = [PROJECT / "pyproject.toml", PROJECT / "constraints.txt"]
    for folder in ("bot", "cogs", "migrations"):
        files += sorted(path for path in (PROJECT / folder).rglob("*") if path.is_file() and path.suffix != ".pyc")
    digest = hashlib.sha256()
    for file in files:
        digest.update(bytes(file.relative_to(PROJECT)) + file.read_bytes())
    return digest.hexdigest()


def python_can_import(module: str) -> bool:
    """Return False also if `.venv` is missing, or if the Python that it was made from has been removed."""
    try:
        return subprocess.run([PYTHON, "-c", f"import {module}"], capture_output=True).returncode == 0
    except OSError:
        return False


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
