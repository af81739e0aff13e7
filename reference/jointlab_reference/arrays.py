"""The type of array that the reference takes and returns."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
