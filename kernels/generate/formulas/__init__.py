"""The formulas from which the programs of `warp`, `tile` and `shared` are compiled."""
