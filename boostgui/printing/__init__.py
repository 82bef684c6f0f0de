"""Views on paper: vector figures with real text, drawn in a child process that needs no display."""
