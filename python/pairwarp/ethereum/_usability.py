"""What the deposit contract and the beacon chain ask of a deposit, besides its signature."""

from ._networks import Network

_MIN_DEPOSIT_AMOUNT = 10**9  # Gwei

_BLS_PREFIX = 0x00  # then the last 31 bytes of a key's hash
_ADDRESS_PREFIX = 0x01  # then 11 zeros, and an address
_COMPOUNDING_PREFIX = 0x02  # the same


def why_unusable(network: Network, credentials: bytes, amount: int) -> str | None:
    """Why a key's first deposit would be refused, or could never be withdrawn."""
    if fault := _fault_of_credentials(network, credentials):
        return f"withdrawal_credentials: {fault}"
    if amount < _MIN_DEPOSIT_AMOUNT:
        return (
            f"amount: {amount:,} Gwei, but the contract takes no less than "
            f"{_MIN_DEPOSIT_AMOUNT:,} ({network.least_deposit})"
        )
    return None


def _fault_of_credentials(network: Network, credentials: bytes) -> str | None:
    """Neither the contract nor the chain looks at these until the funds are to be withdrawn."""
    prefix, padding, address = credentials[0], credentials[1:12], credentials[12:]
    if prefix == _BLS_PREFIX:
        # A hash begins with 11 zero bytes once in 2^88 times.
        return None if any(padding) else "the prefix 0x00 needs a key's hash, and this is none"
    if prefix != _ADDRESS_PREFIX and not (
        prefix == _COMPOUNDING_PREFIX and network.has_compounding
    ):
        return f"no validator on {network.name} can withdraw with the prefix {prefix:#04x}"
    if any(padding):
        # The chain would pay the last 20 bytes, whatever they were meant to be.
        return f"the prefix {prefix:#04x} needs 11 zero bytes before the address"
    if not any(address):
        return "the funds would go to the zero address"
    return None
