"""Linear programs: reading them from text, checking and solving them."""
