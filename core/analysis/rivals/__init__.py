"""What the rivals' views show."""
