"""pairwarp on the CPU, timed in turn with blst, mcl and blspy."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
