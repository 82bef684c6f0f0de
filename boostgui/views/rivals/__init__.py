"""Views of the classifiers that boosting is taught beside."""

# The rivals that a view fits by itself, ticked or not.
SHOWN_IN = {
    "trees": ("tree", "linear-tree"),
    "svm": ("svm",),
    "kernel": ("svm",),
    "least-squares": ("least-squares",),
}
