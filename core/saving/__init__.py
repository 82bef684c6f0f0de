"""Experiments, views and whatever holds them, as versioned JSON files."""
