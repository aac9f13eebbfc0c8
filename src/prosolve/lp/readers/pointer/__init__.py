"""The built-in reader: a small encoder that tags spans, and a linker that joins them."""
