"""The schedules of the cooperative machine, which docs/development/layouts.md describes."""
