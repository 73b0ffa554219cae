"""Reads a network from the config.yaml that consensus clients take."""

import dataclasses
import os
from itertools import pairwise

from .._formats.fields import Fields, as_octets
from .._formats.yaml_settings import load_settings
from ._forks import FAR_FUTURE_EPOCH, Activation, Fork, Schedule
from ._networks import NAMES, Network, named, with_version


def load_network(given: object, genesis_validators_root: object = None) -> Network:
    """The network that a caller means by a name, a genesis fork version, or a file's path.

    A name or a version wins, so that a file called "mainnet" cannot bring a chain of its own.
    """
    network = _find(given)
    if genesis_validators_root is None:
        return network
    root = as_octets(genesis_validators_root)
    if root is None or len(root) != 32:
        raise ValueError(f"a genesis validators root has 32 bytes: {genesis_validators_root!r}")
    if network.genesis_validators_root not in (None, root):
        raise ValueError(f"0x{root.hex()} is not the genesis validators root of {network.name}")
    return dataclasses.replace(network, genesis_validators_root=root)


def _find(given: object) -> Network:
    if isinstance(given, str) and (network := named(given)):
        return network
    if (version := as_octets(given)) and len(version) == 4:
        return with_version(version)
    if not isinstance(given, str | os.PathLike) or not os.path.exists(given):
        raise ValueError(
            f"the network must be {NAMES}, a genesis fork version of four bytes, "
            f"or the path of a config.yaml, not {given!r}"
        )
    path = os.fspath(given)
    settings = load_settings(path)
    try:
        return _from_settings(path, settings)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _version(fields: Fields, name: str) -> bytes:
    if not fields.text(name).lower().startswith("0x"):
        raise ValueError(f"{name}: no 0x, so a YAML tool may have rewritten it in decimal")
    return fields.octets(name, 4)


def _from_settings(path: str, settings: dict[str, str]) -> Network:
    fields = Fields(settings)
    version = _version(fields, "GENESIS_FORK_VERSION")
    activations = [Activation(version, 0)]
    epochs = {name: fields.uint64(name) for name in settings if name.endswith("_FORK_EPOCH")}
    for fork in list(Fork)[1:]:
        version_name, epoch_name = f"{fork.name}_FORK_VERSION", f"{fork.name}_FORK_EPOCH"
        if version_name in fields and epoch_name not in epochs:
            raise ValueError(f"{epoch_name}: missing")
        if (epoch := epochs.pop(epoch_name, FAR_FUTURE_EPOCH)) < FAR_FUTURE_EPOCH:
            if len(activations) < fork:
                raise ValueError(f"{fork.label} is scheduled, but {Fork(fork - 1).label} is not")
            activations.append(Activation(_version(fields, version_name), epoch))
    if any(later.epoch < earlier.epoch for earlier, later in pairwise(activations)):
        raise ValueError("the epochs of the forks are out of order")
    end = min(epochs.values(), default=FAR_FUTURE_EPOCH)
    schedule = Schedule(fields.text("PRESET_BASE"), tuple(activations), end)

    # No config states its genesis validators root, and test chains borrow others' versions.
    known = named(settings.get("CONFIG_NAME", ""))
    if known and known.genesis_fork_version == version:
        return dataclasses.replace(known, schedule=schedule)
    return Network(path, version, schedule=schedule)
