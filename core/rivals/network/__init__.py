"""Networks with one hidden layer of hard-threshold units."""
