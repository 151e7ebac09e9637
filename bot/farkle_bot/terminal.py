"""Knows about the terminal from which the program was started."""

import io
import os
import shutil
import sys
import sysconfig
from pathlib import Path

_PROGRAM = "farkle-bot"


def is_attended() -> bool:
    """True if a person can read a question and type the answer."""
    return is_keyboard() and sys.stdout is not None and sys.stdout.isatty()


def is_keyboard() -> bool:
    """True if standard input is a terminal, and not a file or a pipe."""
    if sys.stdin is None or not sys.stdin.isatty():
        return False
    if sys.platform == "win32":  # Windows calls NUL a terminal too, but Python opens it as a plain file.
        return not isinstance(getattr(sys.stdin.buffer, "raw", None), io.FileIO)
    return True


def command(subcommand: str) -> str:
    """Return what to type in this folder to run a subcommand. After `make run`, the program is not on the PATH."""
    if service := os.environ.get("COMPOSE_SERVICE"):  # compose.yaml sets this, and its host has only Docker to type.
        return "docker compose up -d" if subcommand == "run" else f"docker compose run --rm {service} {subcommand}"
    if launcher := os.environ.get("LAUNCHED_WITH"):  # deploy/launch.py sets this, for Windows.
        return f"{launcher} {subcommand}"
    installed = shutil.which(_PROGRAM, path=sysconfig.get_path("scripts"))
    if installed is None or shutil.which(_PROGRAM):
        return f"{_PROGRAM} {subcommand}"
    program = Path(installed).with_name(_PROGRAM)
    if program.parent.parent.is_relative_to(Path.cwd()):
        program = Path(os.path.relpath(program))
    return f'"{program}" {subcommand}' if " " in str(program) else f"{program} {subcommand}"
