import os
import zlib

import pytest


@pytest.fixture
def seed(request):
    """A different input for each style. Set PLOT_SEED to try them all on fresh ones."""
    return zlib.crc32(request.node.name.encode()) + int(os.environ.get("PLOT_SEED", "0"))
