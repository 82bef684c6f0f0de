"""Where things lie in the plane."""
