"""BLS signature verification."""

from . import _core
from ._columns import BytesLike, Column, as_columns, as_tag
from ._devices import DeviceIds, Progress, options
from ._result import Result


class Verifier:
    """Verifies BLS signatures on BLS12-381, as in the IETF's draft, with a verdict for each row.

    A bad row is a status, never an exception. Calls release the GIL, may come from several
    threads, answer Ctrl-C, and report (done, total) to `progress`.

    Args:
        scheme: "min-pk-basic", "min-pk-aug", "min-pk-pop", the same three with "min-sig", or
            one of the aliases "ethereum", "chia" and "filecoin".
        dst: replaces the scheme's domain separation tag for messages.
        pop_dst: replaces its tag for proofs of possession. The two tags must differ.
        security_bits: the random bits in each row's scalar, 64 or 128.
        device: "auto", an id from `devices()`, "cpu", "cuda", or a list of GPUs.
        layout: how a GPU spreads a pairing over its lanes: "auto", "warp", "tile" or "thread".
        threads: CPU threads; by default one for each core that the process may use.
        max_memory: a cap on a call's working memory on each device, in bytes.
    """

    __module__ = "pairwarp"

    def __init__(
        self,
        scheme: str,
        *,
        dst: BytesLike | None = None,
        pop_dst: BytesLike | None = None,
        security_bits: int = 64,
        device: DeviceIds = "auto",
        layout: str = "auto",
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> None:
        if security_bits not in (64, 128):
            raise ValueError(f"security_bits must be 64 or 128, not {security_bits!r}")
        self._core = _core.Verifier(
            scheme,
            None if dst is None else as_tag("dst", dst),
            None if pop_dst is None else as_tag("pop_dst", pop_dst),
            security_bits,
            options(device, layout, threads, max_memory),
        )

    @property
    def scheme(self) -> str:
        """The scheme's own name, never an alias."""
        return self._core.scheme()

    def verify(
        self,
        pubkeys: Column | BytesLike,
        messages: Column | BytesLike,
        signatures: Column,
        *,
        progress: Progress = None,
    ) -> Result:
        """Checks each row's signature. One `bytes` as key or message stands for every row."""
        keys, texts, points = as_columns(pubkeys=pubkeys, messages=messages, signatures=signatures)
        return Result(*self._core.verify(keys, texts, points, progress))

    def pop_verify(
        self, pubkeys: Column | BytesLike, proofs: Column, *, progress: Progress = None
    ) -> Result:
        """Checks each key's proof of possession. A ValueError outside the "pop" schemes."""
        keys, points = as_columns(pubkeys=pubkeys, proofs=proofs)
        return Result(*self._core.pop_verify(keys, points, progress))

    def __repr__(self) -> str:
        return f"<pairwarp.Verifier: {self.scheme}>"
