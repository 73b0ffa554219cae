"""The schedules of the cooperative machine, which docs/layouts.md describes."""
