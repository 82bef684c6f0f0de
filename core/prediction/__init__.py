"""A model that has left its experiment, and its predictions for new rows."""
