"""Training and cross-validating puzzle models."""
