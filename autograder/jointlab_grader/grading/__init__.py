"""The trusted side: from one notebook to its result."""
