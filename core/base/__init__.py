"""What every layer shares: errors, numbers, words and files."""
