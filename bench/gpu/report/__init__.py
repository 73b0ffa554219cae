"""The static report: figures from the compiler and the emulator, and their budgets."""
