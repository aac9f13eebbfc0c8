"""What lies behind an answer: its limits and prices, its steps, and its neighbours."""
