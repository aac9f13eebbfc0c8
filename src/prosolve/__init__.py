"""Solve word problems with small language models."""
