"""The tree grower, compiled. Its sums are exact, so its trees are those of `core.learners.grower`."""
