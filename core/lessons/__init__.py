"""Lessons: data files of steps, each a text and a screen. A lecturer's own lecture is one too."""
