"""The networks that deposit tools name."""

from dataclasses import dataclass

from .._formats.fields import as_octets


@dataclass(frozen=True)
class Network:
    """A beacon chain. One that is known only by its version is taken to follow mainnet's rules.

    Attributes:
        least_deposit: what 10^9 Gwei, the least that its contract takes, are in its own coin.
        has_compounding: whether it has the withdrawal prefix 0x02, which came with Electra.
    """

    name: str
    genesis_fork_version: bytes
    least_deposit: str = "1 ETH"
    has_compounding: bool = True


# Gnosis's contract multiplies the GNO that it is sent by 32. Amounts and its limit are after that.
NETWORKS = (
    Network("mainnet", bytes.fromhex("00000000")),
    Network("sepolia", bytes.fromhex("90000069")),
    Network("holesky", bytes.fromhex("01017000")),
    Network("hoodi", bytes.fromhex("10000910")),
    Network("ephemery", bytes.fromhex("1000101b")),
    Network("goerli", bytes.fromhex("00001020"), has_compounding=False),
    Network("gnosis", bytes.fromhex("00000064"), least_deposit="1/32 GNO"),
    Network("chiado", bytes.fromhex("0000006f"), least_deposit="1/32 GNO"),
)
NAMES = ", ".join(network.name for network in NETWORKS)

_BY_VERSION = {network.genesis_fork_version: network for network in NETWORKS}
_BY_NAME = {network.name: network for network in NETWORKS}
_BY_NAME["prater"] = _BY_NAME["goerli"]  # Goerli's beacon chain began under a name of its own.


def named(name: str) -> Network | None:
    return _BY_NAME.get(name.strip().lower())


def with_version(version: bytes) -> Network:
    return _BY_VERSION.get(version) or Network(f"0x{version.hex()}", version)


def read_network(given: object) -> Network:
    """The network that a caller means by a name, or by a genesis fork version."""
    if isinstance(given, str) and (network := named(given)):
        return network
    version = as_octets(given)
    if version is None or len(version) != 4:
        raise ValueError(
            f"the network must be {NAMES}, or a genesis fork version "
            f'of four bytes such as "0x10000910", not {given!r}'
        )
    return with_version(version)
