"""Measures what Ethereum's formats, and a Batcher, add to verification on one core."""
