from collections.abc import Callable
from typing import TypeAlias, final

import numpy as np
from numpy.typing import NDArray

_Bytes: TypeAlias = NDArray[np.uint8]
_Offsets: TypeAlias = NDArray[np.uint64]
_Progress: TypeAlias = Callable[[int, int], object] | None
_Verdicts: TypeAlias = tuple[_Bytes, _Bytes, str]  # status, culprit, device

version: str

def curves() -> list[str]: ...
def schemes() -> list[str]: ...
def keccak256(messages: Column, /) -> _Bytes: ...
def devices() -> list[tuple[str, str, bool, str]]: ...
def layouts() -> list[str]: ...
def release_devices() -> None: ...
def describe(status: int, culprit: int, /) -> str: ...
def sample(
    rows: int, scheme: str, seed: int, options: Options, progress: _Progress, /
) -> tuple[_Bytes, _Bytes, _Bytes]: ...

@final
class Column:
    @staticmethod
    def fixed(rows: _Bytes, /) -> Column: ...
    @staticmethod
    def variable(data: _Bytes, offsets: _Offsets, /) -> Column: ...
    @staticmethod
    def repeated(value: _Bytes, rows: int, /) -> Column: ...
    def with_nulls(self, nulls: _Bytes, /) -> Column: ...
    def row(self, index: int, /) -> bytes | None: ...
    def copy(self, width: int, /) -> _Bytes: ...
    def parts(self) -> tuple[_Bytes, _Offsets, _Bytes]: ...
    def __len__(self) -> int: ...

@final
class Lists:
    def __init__(self, values: Column, offsets: _Offsets, nulls: _Bytes, /) -> None: ...

@final
class KeySet:
    def result(self, first: int, /) -> _Verdicts: ...
    def __len__(self) -> int: ...

@final
class Options:
    def __init__(self, ids: list[str], layout: str, threads: int, max_memory: int, /) -> None: ...

@final
class Verifier:
    def __init__(
        self,
        scheme: str,
        dst: bytes | None,
        pop_dst: bytes | None,
        security_bits: int,
        allow_uncompressed: bool,
        options: Options,
        /,
    ) -> None: ...
    def scheme(self) -> str: ...
    def curve(self) -> str: ...
    def for_job(self, rows: int, /) -> Verifier: ...
    def batch_rows(self) -> int: ...
    def verify(
        self,
        keys: KeySet | None,
        pubkeys: Column,
        messages: Column,
        signatures: Column,
        progress: _Progress,
        /,
    ) -> _Verdicts: ...
    def aggregate_verify(
        self,
        keys: KeySet | None,
        pubkeys: Lists,
        messages: Lists,
        signatures: Column,
        progress: _Progress,
        /,
    ) -> _Verdicts: ...
    def fast_aggregate_verify(
        self,
        keys: KeySet | None,
        pubkeys: Lists,
        messages: Column,
        signatures: Column,
        progress: _Progress,
        /,
    ) -> _Verdicts: ...
    def aggregate_signatures(self, signatures: Lists, progress: _Progress, /) -> _Bytes: ...
    def aggregate_pubkeys(
        self, keys: KeySet | None, pubkeys: Lists, progress: _Progress, /
    ) -> _Bytes: ...
    def recover(self, shares: Lists, ids: Lists, progress: _Progress, /) -> _Bytes: ...
    def load_keys(
        self, earlier: KeySet | None, pubkeys: Column, proofs: Column | None, progress: _Progress, /
    ) -> KeySet: ...
    def pop_verify(self, pubkeys: Column, proofs: Column, progress: _Progress, /) -> _Verdicts: ...

@final
class Engine:
    def __init__(self, curve: str, encoding: str, options: Options, /) -> None: ...
    def curve(self) -> str: ...
    def encoding(self) -> str: ...
    def field_bytes(self) -> int: ...
    def order(self) -> list[int]: ...
    def pairing(
        self, g1: Column, g2: Column, validate: bool, exact: bool, progress: _Progress, /
    ) -> _Bytes: ...
    def multi_pairing(
        self,
        g1: Column,
        g2: Column,
        offsets: _Offsets | None,
        validate: bool,
        exact: bool,
        progress: _Progress,
        /,
    ) -> _Bytes: ...
    def pairing_check(
        self, g1: Column, g2: Column, offsets: _Offsets | None, progress: _Progress, /
    ) -> _Verdicts: ...
    def miller_loop(
        self, g1: Column, g2: Column, validate: bool, progress: _Progress, /
    ) -> _Bytes: ...
    def final_exponentiation(
        self, values: Column, exact: bool, progress: _Progress, /
    ) -> _Bytes: ...
    def g1_mul(self, scalars: Column, points: Column | None, progress: _Progress, /) -> _Bytes: ...
    def g2_mul(self, scalars: Column, points: Column | None, progress: _Progress, /) -> _Bytes: ...
    def g1_sum(
        self, points: Column, offsets: _Offsets | None, validate: bool, progress: _Progress, /
    ) -> _Bytes: ...
    def g2_sum(
        self, points: Column, offsets: _Offsets | None, validate: bool, progress: _Progress, /
    ) -> _Bytes: ...
    def g1_msm(
        self,
        scalars: Column,
        points: Column,
        offsets: _Offsets | None,
        validate: bool,
        progress: _Progress,
        /,
    ) -> _Bytes: ...
    def g2_msm(
        self,
        scalars: Column,
        points: Column,
        offsets: _Offsets | None,
        validate: bool,
        progress: _Progress,
        /,
    ) -> _Bytes: ...
    def gt_product(
        self, values: Column, offsets: _Offsets | None, progress: _Progress, /
    ) -> _Bytes: ...
    def gt_pow(self, values: Column, scalars: Column, progress: _Progress, /) -> _Bytes: ...
    def hash_to_g1(self, messages: Column, dst: bytes, progress: _Progress, /) -> _Bytes: ...
    def hash_to_g2(self, messages: Column, dst: bytes, progress: _Progress, /) -> _Bytes: ...

@final
class ProofVerifier:
    def __init__(self, security_bits: int, options: Options, /) -> None: ...
    def for_job(self, rows: int, /) -> ProofVerifier: ...
    def batch_rows(self) -> int: ...
    def groth16(
        self,
        curve: str,
        alpha_to_delta: tuple[bytes, bytes, bytes, bytes],
        ic: Column,
        a: Column,
        b: Column,
        c: Column,
        inputs: Column,
        allow_unsound_key: bool,
        progress: _Progress,
        /,
    ) -> _Verdicts: ...
    def kzg(
        self,
        tau_g2: bytes | None,
        commitments: Column,
        zs: Column,
        ys: Column,
        proofs: Column,
        progress: _Progress,
        /,
    ) -> _Verdicts: ...
    def kzg_blobs(
        self, blobs: Column, commitments: Column, proofs: Column, progress: _Progress, /
    ) -> _Verdicts: ...
    def kzg_cells(
        self,
        commitments: Column,
        indices: Column,
        cells: Column,
        proofs: Column,
        progress: _Progress,
        /,
    ) -> _Verdicts: ...
    def evm_pairing_check(
        self, curve: str, calldata: Column, progress: _Progress, /
    ) -> _Verdicts: ...
