"""`make gpu-check`: builds for the GPU at hand, tests it, and measures it."""
