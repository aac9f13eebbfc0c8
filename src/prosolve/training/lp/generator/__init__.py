"""Seeded word problems in the marks format, varied in structure, order and wording."""

from prosolve.training.lp.generator.problem import generate

__all__ = ["generate"]
