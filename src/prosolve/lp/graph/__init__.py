"""A text read as linked spans, and the program that follows from the links."""
