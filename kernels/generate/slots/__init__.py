"""Compiles formulas to the programs of slots/machine.h, and checks them."""
