"""From beacon blocks and a state to a verdict on each signature."""
