"""Training data and models for reading linear programs."""
