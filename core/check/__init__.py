"""Judging other people's AdaBoost code, or its table of results, by what it does."""
