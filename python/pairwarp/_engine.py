"""Pairings and group operations in bulk."""

import functools
from typing import Any

from numpy.typing import ArrayLike

from . import _core
from ._columns import ByteArray, BytesLike, Column, as_column, as_columns, as_offsets, as_tag
from ._columns.scalars import Scalars, as_scalars
from ._options import DeviceIds, Progress, options, place
from ._result import Result


class Engine:
    """Pairings on one curve. Points and GT values are rows of bytes.

    One `bytes` in place of a column of points stands for every row. Methods that return an array
    raise InvalidPointError for bad rows. Calls release the GIL, may come from several threads,
    answer Ctrl-C, and report (done, total) to `progress`.

    Args:
        curve: "bls12-381", "bn254", "bls12-377", "bn254n", "bn446", "bn462" or "bn638".
        encoding: of points: "zcash" (the default on BLS12-381), "evm" (the default on BN254) or
            "affine" (the default on the rest).
        device, layout, threads, max_memory: as for Verifier.
    """

    __module__ = "pairwarp"

    def __init__(
        self,
        curve: str,
        *,
        encoding: str | None = None,
        device: DeviceIds = "auto",
        layout: str = "auto",
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> None:
        where = options(device, layout, threads, max_memory)
        self._core = _core.Engine(curve, encoding or "", where)
        self._place = place(device, layout, threads, max_memory)

    @property
    def curve(self) -> str:
        return self._core.curve()

    @property
    def encoding(self) -> str:
        return self._core.encoding()

    @property
    def field_bytes(self) -> int:
        """The width of one of a GT value's twelve coefficients."""
        return self._core.field_bytes()

    @property
    def order(self) -> int:
        """The order r of the groups."""
        return int.from_bytes(self._core.order(), "big")

    def pairing(
        self,
        g1: Column | BytesLike,
        g2: Column | BytesLike,
        *,
        validate: bool = True,
        exact: bool = False,
        progress: Progress = None,
    ) -> ByteArray:
        """One GT value a row, as a (rows, 12 * field_bytes) array.

        `validate=False` skips the subgroup checks and nothing else. `exact=True` gives the
        textbook optimal ate pairing, not the power of it that other libraries return.
        """
        left, right = as_columns(g1=g1, g2=g2)
        return self._core.pairing(left, right, _flag(validate), _flag(exact), progress)

    def multi_pairing(
        self,
        g1: Column | BytesLike,
        g2: Column | BytesLike,
        offsets: ArrayLike | None = None,
        *,
        validate: bool = True,
        exact: bool = False,
        progress: Progress = None,
    ) -> ByteArray:
        """One product of pairings for each group of rows, offsets[i] up to offsets[i + 1].

        With no offsets, all rows are one group. An empty group's product is one.
        """
        left, right = as_columns(g1=g1, g2=g2)
        return self._core.multi_pairing(
            left, right, as_offsets(offsets), _flag(validate), _flag(exact), progress
        )

    def pairing_check(
        self,
        g1: Column | BytesLike,
        g2: Column | BytesLike,
        offsets: ArrayLike | None = None,
        *,
        progress: Progress = None,
    ) -> Result:
        """Whether each group's product is one. A group with a bad point has that point's status."""
        left, right = as_columns(g1=g1, g2=g2)
        return Result(*self._core.pairing_check(left, right, as_offsets(offsets), progress))

    def miller_loop(
        self,
        g1: Column | BytesLike,
        g2: Column | BytesLike,
        *,
        validate: bool = True,
        progress: Progress = None,
    ) -> ByteArray:
        """The first half of `pairing`. Its bytes may differ by device and release."""
        left, right = as_columns(g1=g1, g2=g2)
        return self._core.miller_loop(left, right, _flag(validate), progress)

    def final_exponentiation(
        self, values: Column, *, exact: bool = False, progress: Progress = None
    ) -> ByteArray:
        """The second half of `pairing`. Zero, or a coefficient not below p, is a bad row."""
        return self._core.final_exponentiation(as_column("values", values), _flag(exact), progress)

    def g1_mul(
        self,
        scalars: Scalars,
        points: Column | BytesLike | None = None,
        *,
        progress: Progress = None,
    ) -> ByteArray:
        """Multiples of `points`, or of G1's generator. Not constant-time: use no secret scalar."""
        return self._core.g1_mul(*self._factors(scalars, points), progress)

    def g2_mul(
        self,
        scalars: Scalars,
        points: Column | BytesLike | None = None,
        *,
        progress: Progress = None,
    ) -> ByteArray:
        """Multiples of `points`, or of G2's generator. Not constant-time: use no secret scalar."""
        return self._core.g2_mul(*self._factors(scalars, points), progress)

    def g1_sum(
        self,
        points: Column,
        offsets: ArrayLike | None = None,
        *,
        validate: bool = True,
        progress: Progress = None,
    ) -> ByteArray:
        """One sum for each group of rows, offsets[i] up to offsets[i + 1].

        With no offsets, all rows are one group. An empty group's sum is infinity.
        """
        return self._core.g1_sum(
            as_column("points", points), as_offsets(offsets), _flag(validate), progress
        )

    def g2_sum(
        self,
        points: Column,
        offsets: ArrayLike | None = None,
        *,
        validate: bool = True,
        progress: Progress = None,
    ) -> ByteArray:
        """As `g1_sum`."""
        return self._core.g2_sum(
            as_column("points", points), as_offsets(offsets), _flag(validate), progress
        )

    def g1_msm(
        self,
        scalars: Scalars,
        points: Column | BytesLike,
        offsets: ArrayLike | None = None,
        *,
        validate: bool = True,
        progress: Progress = None,
    ) -> ByteArray:
        """The same for multiples of the points. Not constant-time: use no secret scalar.

        With `validate=False`, a point outside the subgroup makes its group's sum meaningless.
        """
        numbers, bases = as_columns(
            scalars=as_scalars("scalars", scalars, self.order), points=points
        )
        return self._core.g1_msm(numbers, bases, as_offsets(offsets), _flag(validate), progress)

    def g2_msm(
        self,
        scalars: Scalars,
        points: Column | BytesLike,
        offsets: ArrayLike | None = None,
        *,
        validate: bool = True,
        progress: Progress = None,
    ) -> ByteArray:
        """As `g1_msm`."""
        numbers, bases = as_columns(
            scalars=as_scalars("scalars", scalars, self.order), points=points
        )
        return self._core.g2_msm(numbers, bases, as_offsets(offsets), _flag(validate), progress)

    def gt_product(
        self, values: Column, offsets: ArrayLike | None = None, *, progress: Progress = None
    ) -> ByteArray:
        """One product for each group of values, which may be Miller values too."""
        return self._core.gt_product(as_column("values", values), as_offsets(offsets), progress)

    def gt_pow(self, values: Column, scalars: Scalars, *, progress: Progress = None) -> ByteArray:
        """Each value to the power of its scalar. Not constant-time: use no secret scalar."""
        bases, numbers = as_columns(
            values=values, scalars=as_scalars("scalars", scalars, self.order)
        )
        return self._core.gt_pow(bases, numbers, progress)

    def hash_to_g1(
        self, messages: Column, dst: BytesLike, *, progress: Progress = None
    ) -> ByteArray:
        """RFC 9380's hash with SHA-256: by SSWU on BLS12-381, and by SvdW on BN254."""
        return self._core.hash_to_g1(as_column("messages", messages), as_tag("dst", dst), progress)

    def hash_to_g2(
        self, messages: Column, dst: BytesLike, *, progress: Progress = None
    ) -> ByteArray:
        """As `hash_to_g1`. Both are a ValueError on other curves."""
        return self._core.hash_to_g2(as_column("messages", messages), as_tag("dst", dst), progress)

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(type(self), encoding=self.encoding, **self._place), (self.curve,)

    def __repr__(self) -> str:
        return f"<pairwarp.Engine: {self.curve}, {self.encoding} points>"

    def _factors(
        self, scalars: Scalars, points: Column | BytesLike | None
    ) -> tuple[_core.Column, _core.Column | None]:
        rows = as_scalars("scalars", scalars, self.order)
        if points is None:
            return rows, None
        multipliers, bases = as_columns(scalars=rows, points=points)
        return multipliers, bases


def _flag(value: bool) -> bool:
    """Refuses None, so that validate=None cannot turn a check off by mistake."""
    if value not in (True, False):
        raise TypeError(f"validate and exact must be True or False, not {value!r}")
    return bool(value)
