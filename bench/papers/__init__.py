"""Makes the papers' comparisons again: python -m bench.papers. docs/papers.md explains them.

A paper's module has `counts()`, whose tables are the same on every machine, and `timings()`.
"""
