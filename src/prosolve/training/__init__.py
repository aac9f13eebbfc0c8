"""Training and its data. Only modules under this package import PyTorch."""
