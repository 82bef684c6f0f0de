from tests.check.student import student

__all__ = ["student"]
