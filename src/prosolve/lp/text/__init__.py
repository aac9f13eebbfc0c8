"""What patterns can read without understanding: numbers, units and layout."""
