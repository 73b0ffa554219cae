"""KZG proofs of a polynomial's value at a point, on BLS12-381, as in EIP-4844."""

from . import _core
from ._columns import BytesLike, Column, as_bytes, as_columns
from ._options import DeviceIds, Progress, checked_security_bits, options
from ._result import Result

__all__ = ["verify"]


def verify(
    commitments: Column | BytesLike,
    zs: Column | BytesLike,
    ys: Column,
    proofs: Column,
    *,
    tau_g2: BytesLike,
    security_bits: int = 64,
    device: DeviceIds = "auto",
    layout: str = "auto",
    threads: int | None = None,
    max_memory: int | None = None,
    progress: Progress = None,
) -> Result:
    """Checks that each row's committed polynomial has the value y at z, as verify_kzg_proof does.

    One `bytes` as commitment or z stands for every row. A bad row is a status.

    Args:
        commitments, proofs: compressed points of G1, in 48 bytes. Infinity is allowed.
        zs, ys: big-endian numbers below the order of the groups, in 32 bytes.
        tau_g2: the trusted setup's second point in G2, compressed. A bad one is an
            InvalidPointError.
        security_bits, device, layout, threads, max_memory, progress: as for Verifier.
    """
    where = options(device, layout, threads, max_memory)
    points, at, values, quotients = as_columns(commitments=commitments, zs=zs, ys=ys, proofs=proofs)
    tau = as_bytes("tau_g2", tau_g2)
    verifier = _core.ProofVerifier(checked_security_bits(security_bits), where)
    return Result(*verifier.kzg(tau, points, at, values, quotients, progress))
