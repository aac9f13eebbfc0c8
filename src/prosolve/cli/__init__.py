"""The command line: thin calls to the Python API."""
