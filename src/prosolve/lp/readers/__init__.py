"""Readers turn a text into a program, with their doubts about it."""
