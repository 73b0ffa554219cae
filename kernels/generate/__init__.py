"""Derives the kernels' constants and limb primitives from a curve's declaration."""
