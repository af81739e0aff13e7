"""Otter's test files, without the second that the rest of otter takes to import."""

import sys
from importlib import import_module


def put_off_the_rest() -> None:
    """Otter's modules import pandas, nbconvert and IPython. They now do so only on first use."""
    mode, chooser = sys.get_lazy_imports(), sys.get_lazy_imports_filter()
    sys.set_lazy_imports_filter(lambda importer, *_: importer.partition(".")[0] == "otter")
    sys.set_lazy_imports("all")
    try:
        import_module("otter.test_files")
    finally:
        sys.set_lazy_imports(mode)
        sys.set_lazy_imports_filter(chooser)
