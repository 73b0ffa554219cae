"""The Arm paths without Arm hardware: instructions counted under qemu, and modelled cycles."""
