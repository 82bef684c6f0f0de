"""The application: command line and window. Scripts use `core`."""
