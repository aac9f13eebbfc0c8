"""Training and exporting the pointer reader."""
