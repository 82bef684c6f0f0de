"""Progress and cancel, threads, child processes and users' code."""
