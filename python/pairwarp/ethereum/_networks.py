"""The networks that have a name."""

from dataclasses import dataclass

from .._formats.fields import as_octets
from ._forks import FAR_FUTURE_EPOCH, Activation, Schedule


@dataclass(frozen=True)
class Network:
    """A beacon chain. One that is known only by its version is taken to follow mainnet's rules.

    Attributes:
        least_deposit: what 10^9 Gwei, the least that its contract takes, are in its own coin.
        has_compounding: whether it has the withdrawal prefix 0x02, which came with Electra.
        genesis_validators_root, schedule: None where they are not known.
    """

    name: str
    genesis_fork_version: bytes
    least_deposit: str = "1 ETH"
    has_compounding: bool = True
    genesis_validators_root: bytes | None = None
    schedule: Schedule | None = None


def _public(
    name: str,
    root: str,
    versions: str,
    epochs: tuple[int, ...],
    *,
    end: int = FAR_FUTURE_EPOCH,
    has_compounding: bool = True,
) -> Network:
    """A network in the mainnet preset, from the version and the first epoch of each fork."""
    forks = zip(map(bytes.fromhex, versions.split()), epochs, strict=True)
    schedule = Schedule("mainnet", tuple(Activation(*fork) for fork in forks), end)
    return Network(
        name,
        schedule.activations[0].version,
        has_compounding=has_compounding,
        genesis_validators_root=bytes.fromhex(root),
        schedule=schedule,
    )


def _of_gnosis(name: str, version: str, root: str) -> Network:
    """Its contract multiplies the GNO that it is sent by 32. Amounts and limits are after that."""
    return Network(
        name,
        bytes.fromhex(version),
        least_deposit="1/32 GNO",
        genesis_validators_root=bytes.fromhex(root),
    )


NETWORKS = (
    _public(
        "mainnet",
        "4b363db94e286120d76eb905340fdd4e54bfe9f06bf33ff6cf5ad27f511bfe95",
        "00000000 01000000 02000000 03000000 04000000 05000000 06000000",
        (0, 74240, 144896, 194048, 269568, 364032, 411392),
    ),
    _public(
        "sepolia",
        "d8ea171f3c94aea21ebc42a1ed61052acf3f9209c00e4efbaaddac09ed9b8078",
        "90000069 90000070 90000071 90000072 90000073 90000074 90000075",
        (0, 50, 100, 56832, 132608, 222464, 272640),
        end=353024,
    ),
    _public(
        "holesky",
        "9143aa7c615a7f7115e2b6aac319c03529df8242ae705fba9df39b79c59fa8b1",
        "01017000 02017000 03017000 04017000 05017000 06017000 07017000",
        (0, 0, 0, 256, 29696, 115968, 165120),
    ),
    _public(
        "hoodi",
        "212f13fc4df078b6cb7db228f1c8307566dcecf900867401a92023d7ba99cb5f",
        "10000910 20000910 30000910 40000910 50000910 60000910 70000910",
        (0, 0, 0, 0, 0, 2048, 50688),
    ),
    Network("ephemery", bytes.fromhex("1000101b")),  # It starts again and again, from a new state.
    _public(
        "goerli",
        "043db0d9a83813551ee2f33450d23797757d430911a9320530ad8a0eabc43efb",
        "00001020 01001020 02001020 03001020 04001020",
        (0, 36660, 112260, 162304, 231680),
        has_compounding=False,
    ),
    _of_gnosis(
        "gnosis", "00000064", "f5dcb5564e829aab27264b9becd5dfaa017085611224cb3036f573368dbb9d47"
    ),
    _of_gnosis(
        "chiado", "0000006f", "9d642dac73058fbf39c0ae41ab1e34e4d889043cb199851ded7095bc99eb4c1e"
    ),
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
