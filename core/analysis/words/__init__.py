"""A model in words and in numbers for people."""
