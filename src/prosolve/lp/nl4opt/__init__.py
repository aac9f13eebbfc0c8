"""NL4Opt: its records, its canonical rows and its score."""
