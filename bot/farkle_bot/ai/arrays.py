"""The arrays that the solver works on.

Points are counted in steps of 50. A "lane" is one of many positions that are worked out side by side, along an array's
last axis. Along a dice axis, index 0 stands for one die to roll. "[total, dice, lane]" names an array's axes.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]

ILLEGAL = -1e9
"""This is the value of a bank or a keep that the rules refuse."""
