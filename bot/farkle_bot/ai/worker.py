"""`python -m farkle_bot.ai.worker CODE` writes the packed table to standard output."""

import os
import sys

from farkle_bot.ai.tables import pack
from farkle_bot.engine.codes import read_code


def use_one_core() -> None:
    """Keep NumPy to one thread, since more only spin on matrices this small. Call this before NumPy loads."""
    for variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(variable, "1")


def main(code: str) -> None:
    use_one_core()
    if sys.platform != "win32":
        os.nice(10)  # Clicks come first.
    from farkle_bot.ai.solver import solve

    sys.stdout.buffer.write(pack(solve(read_code(code))))


if __name__ == "__main__":
    main(sys.argv[1])
