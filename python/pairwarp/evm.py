"""The EVM's pairing precompiles: EIP-197 on BN254, and EIP-2537 on BLS12-381."""

from . import _core
from ._columns import Column, as_column
from ._options import DeviceIds, Progress, checked_security_bits, options
from ._result import Result

__all__ = ["pairing_check"]


def pairing_check(
    calldata: Column,
    *,
    curve: str,
    security_bits: int = 64,
    device: DeviceIds = "auto",
    layout: str = "auto",
    threads: int | None = None,
    max_memory: int | None = None,
    progress: Progress = None,
) -> Result:
    """Answers many calls of a precompile, one a row.

    VALID is the answer "true" and MISMATCH is "false". Any other status is a call that fails.

    Args:
        calldata: each call's input, of any number of pairs.
        curve: "bn254" or "bls12-381".
        security_bits, device, layout, threads, max_memory, progress: as for Verifier.
    """
    where = options(device, layout, threads, max_memory)
    calls = as_column("calldata", calldata)
    verifier = _core.ProofVerifier(checked_security_bits(security_bits), where)
    return Result(*verifier.evm_pairing_check(curve, calls, progress))
