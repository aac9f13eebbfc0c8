"""The workbench page and its HTTP interface."""
