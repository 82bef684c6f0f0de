"""Checking the code of a whole class."""
