"""Registrations and BLS changes, made from their specifications and signed with arkworks."""

from .chains import FORK_VERSIONS, VALIDATORS, container_root

MAINNET_ROOT = "4b363db94e286120d76eb905340fdd4e54bfe9f06bf33ff6cf5ad27f511bfe95"


def _signed(secret, message, domain_type, version, root):
    """Its fields are ints and bytes."""
    octets = [v.to_bytes(8, "little") if isinstance(v, int) else v for v in message.values()]
    fork_data = container_root(bytes.fromhex(version), bytes.fromhex(root))
    signing_root = container_root(container_root(*octets), domain_type + fork_data[:28])
    return {
        "message": {
            k: str(v) if isinstance(v, int) else f"0x{v.hex()}" for k, v in message.items()
        },
        "signature": f"0x{VALIDATORS.sign((secret, signing_root)).hex()}",
    }


def registration(secret, network="mainnet"):
    message = {
        "fee_recipient": bytes([secret]) * 20,
        "gas_limit": 30_000_000 + secret,
        "timestamp": 1_700_000_000 + secret,
        "pubkey": VALIDATORS.key(secret),
    }
    return _signed(secret, message, b"\0\0\0\1", FORK_VERSIONS.get(network, network), "00" * 32)


def bls_change(secret, version="00000000", root=MAINNET_ROOT, address=None):
    message = {
        "validator_index": 1000 + secret,
        "from_bls_pubkey": VALIDATORS.key(secret),
        "to_execution_address": address or bytes([secret]) * 20,
    }
    return _signed(secret, message, b"\x0a\0\0\0", version, root)
