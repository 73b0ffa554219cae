"""List the CPU paths and GPUs, and say why any cannot be used."""

import argparse
import dataclasses
import json

from ..._devices import devices
from ..console import Exit


def configure(parser: argparse.ArgumentParser) -> None:
    """This command has no options of its own."""


def run(args: argparse.Namespace) -> Exit:
    found = devices()
    if args.json:
        print(json.dumps([dataclasses.asdict(device) for device in found]))
        return Exit.OK
    width = max(len(device.id) for device in found)
    for device in found:
        state = "" if device.usable else f" (not usable: {device.reason})"
        print(f"{device.id:{width}}  {device.name}{state}")
    return Exit.OK
