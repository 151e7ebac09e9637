"""`make wheels`: proves that no supported machine needs a compiler, and that every package is pinned.

It asks the package index, so it is not one of pytest's tests.
"""

import os
import subprocess
import sys
from itertools import product
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

CONSTRAINTS = Path("constraints.txt")
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
SYSTEMS = (
    "x86_64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
)


def names(requirements):
    lines = (line for line in requirements.splitlines() if line and not line.startswith("#"))
    return {canonicalize_name(Requirement(line).name) for line in lines}


def fault(python, system):
    resolved = subprocess.run(
        [
            *(sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--all-extras", "--quiet"),
            *("--constraint", CONSTRAINTS, "--only-binary", ":all:", "--no-annotate", "--no-header"),
            *("--python-version", python, "--python-platform", system),
        ],
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0", "UV_SYSTEM_CERTS": "1"},
        capture_output=True,
        text=True,
    )
    if resolved.returncode:
        return resolved.stderr
    unpinned = names(resolved.stdout) - names(CONSTRAINTS.read_text())
    return unpinned and f"not pinned: {', '.join(sorted(unpinned))}"


if __name__ == "__main__":
    faults = {machine: fault(*machine) for machine in product(PYTHONS, SYSTEMS)}
    for (python, system), found in faults.items():
        print(f"Python {python} on {system}: {found or 'wheels alone'}")
    sys.exit(any(faults.values()))
