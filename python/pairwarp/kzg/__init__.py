"""KZG proofs on BLS12-381: of a value at a point, of blobs (EIP-4844) and of cells (EIP-7594)."""

from .. import _core
from .._columns import BytesLike, Column, as_bytes, as_columns
from .._columns.indices import Indices, as_indices
from .._options import DeviceIds, Progress, checked_security_bits, options
from .._result import Result

__all__ = ["verify", "verify_blobs", "verify_cells"]


def verify(
    commitments: Column | BytesLike,
    zs: Column | BytesLike,
    ys: Column,
    proofs: Column,
    *,
    tau_g2: BytesLike | None = None,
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
        tau_g2: the trusted setup's second point in G2, compressed; by default Ethereum's. A bad
            one is an InvalidPointError.
        security_bits, device, layout, threads, max_memory, progress: as for Verifier.
    """
    where = options(device, layout, threads, max_memory)
    points, at, values, quotients = as_columns(commitments=commitments, zs=zs, ys=ys, proofs=proofs)
    tau = None if tau_g2 is None else as_bytes("tau_g2", tau_g2)
    verifier = _core.ProofVerifier(checked_security_bits(security_bits), where)
    return Result(*verifier.kzg(tau, points, at, values, quotients, progress))


def verify_blobs(
    blobs: Column,
    commitments: Column | BytesLike,
    proofs: Column,
    *,
    security_bits: int = 64,
    device: DeviceIds = "auto",
    layout: str = "auto",
    threads: int | None = None,
    max_memory: int | None = None,
    progress: Progress = None,
) -> Result:
    """Checks each blob against its commitment, as verify_blob_kzg_proof does.

    A blob is 4,096 numbers like `verify`'s. The setup is Ethereum's, and the rest is as there.
    """
    where = options(device, layout, threads, max_memory)
    verifier = _core.ProofVerifier(checked_security_bits(security_bits), where)
    data, points, quotients = as_columns(blobs=blobs, commitments=commitments, proofs=proofs)
    return Result(*verifier.kzg_blobs(data, points, quotients, progress))


def verify_cells(
    commitments: Column | BytesLike,
    cell_indices: Indices,
    cells: Column,
    proofs: Column,
    *,
    security_bits: int = 64,
    device: DeviceIds = "auto",
    layout: str = "auto",
    threads: int | None = None,
    max_memory: int | None = None,
    progress: Progress = None,
) -> Result:
    """Checks each cell against its commitment, as verify_cell_kzg_proof_batch would on it alone.

    A cell is 64 numbers like `verify`'s, and its index is from 0 to 127. The setup is Ethereum's,
    and the rest is as there.
    """
    where = options(device, layout, threads, max_memory)
    verifier = _core.ProofVerifier(checked_security_bits(security_bits), where)
    points, indices, data, quotients = as_columns(
        commitments=commitments,
        cell_indices=as_indices("cell_indices", cell_indices),
        cells=cells,
        proofs=proofs,
    )
    return Result(*verifier.kzg_cells(points, indices, data, quotients, progress))
