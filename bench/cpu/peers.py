"""The other libraries. blst and mcl are built from their crates, which needs cargo."""

import ctypes
import enum
import importlib
import importlib.util
import os
import subprocess
import sys
from functools import cache

import numpy as np
import pairwarp
from pairwarp._cli.commands.bench.sums import msm_input
from pairwarp._cli.commands.bench.workloads import (
    Place,
    Timed,
    WrongResultError,
    random_pairs,
    timed,
)
from pairwarp._columns import ByteArray

from . import ROOT

MANIFEST = ROOT / "bench" / "cpu" / "crate" / "Cargo.toml"

Columns = tuple[ByteArray, ByteArray, ByteArray]


class Method(enum.IntEnum):
    """As in blst_peer.rs."""

    BATCH = 0
    PIPPENGER = 1
    SINGLE = 2


@cache
def _library() -> ctypes.CDLL:
    target = ROOT / "build" / "peers"
    build = ["cargo", "build", "--quiet", "--release", f"--manifest-path={MANIFEST}"]
    try:
        subprocess.run([*build, f"--target-dir={target}"], check=True)
    except FileNotFoundError:
        raise pairwarp.PairwarpError("blst and mcl are built with cargo: install Rust") from None
    except subprocess.CalledProcessError:
        raise pairwarp.PairwarpError("cargo could not build blst and mcl") from None
    suffix = "dylib" if sys.platform == "darwin" else "so"
    return ctypes.CDLL(str(target / "release" / f"libpeers.{suffix}"))


def _call(name: str, option: int, *columns: ByteArray) -> float:
    """The seconds by the peer's own clock. The first column gives the number of rows."""
    function = getattr(_library(), name)
    function.restype = ctypes.c_double
    count = ctypes.c_size_t(len(columns[0]))
    seconds: float = function(option, count, *(column.ctypes for column in columns))
    if seconds < 0:
        raise WrongResultError("the peer refuses its input")
    return seconds


def blst_verify(variant: str, method: Method, columns: Columns) -> Timed:
    """`variant` is "min-pk" or "min-sig". Every row must be valid."""
    name, rows = f"verify_{variant.replace('-', '_')}", len(columns[0])
    _library()
    return lambda: _call(name, method, *columns, np.frombuffer(os.urandom(8 * rows), np.uint8))


def blst_pair(rows: int, *, finish: bool) -> Timed:
    """Miller loops, and with `finish` whole pairings."""
    g1, g2 = random_pairs("bls12-381", rows)
    expected = _product("bls12-381", g1, g2, "blst")
    c1_first = np.ascontiguousarray(g2.reshape(rows, 2, 2, 48)[:, :, ::-1])
    return _checked("pair_by_blst", finish, g1, c1_first, expected)


def blst_msm(rows: int) -> Timed:
    scalars, points, expected = msm_input("bls12-381", rows)
    little_endian = np.ascontiguousarray(scalars[:, ::-1])
    return _checked("msm_by_blst", 255, little_endian, points, expected)


def mcl_pair(curve: str, rows: int) -> Timed:
    """`curve` is "bn254" or "bn254n"."""
    g1, g2 = random_pairs(curve, rows)
    expected = _product(curve, g1, g2, "arkworks")  # whose layout mcl shares
    return _checked("pair_by_mcl", curve == "bn254", g1, g2, expected)


def _product(curve: str, g1: ByteArray, g2: ByteArray, layout: str) -> ByteArray:
    return pairwarp.gt.convert(Place("cpu").engine(curve).multi_pairing(g1, g2), curve, layout)


def _checked(
    name: str, option: int, left: ByteArray, right: ByteArray, expected: ByteArray
) -> Timed:
    def run() -> float:
        found = np.zeros_like(expected)
        seconds = _call(name, option, left, right, found)
        if not np.array_equal(found, expected):
            raise WrongResultError("the peer's result is not pairwarp's")
        return seconds

    _library()
    return run


def has_blspy() -> bool:
    return importlib.util.find_spec("blspy") is not None


def blspy_verify(columns: Columns) -> Timed:
    """Row by row, as blspy has no batch check with random scalars. Every row must be valid."""
    blspy = importlib.import_module("blspy")
    rows = [[cell.tobytes() for cell in row] for row in zip(*columns, strict=True)]

    def verify() -> list[bool]:
        # Its verify checks both subgroups, so decoding need not.
        key, signature = blspy.G1Element.from_bytes_unchecked, blspy.G2Element.from_bytes_unchecked
        return [blspy.PopSchemeMPL.verify(key(k), m, signature(s)) for k, m, s in rows]

    return timed(verify, all, "blspy refuses a valid row")
