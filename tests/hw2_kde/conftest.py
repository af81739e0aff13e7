from figures.conftest import seed

__all__ = ["seed"]
