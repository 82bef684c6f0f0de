"""What scripts call. `core/__init__.py` exports it."""
