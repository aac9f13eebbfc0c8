"""The reader for problems typed as algebra, with or without prose around it."""
