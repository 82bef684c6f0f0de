"""What a model is made of, and the rows that it learns from."""
