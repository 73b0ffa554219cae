"""A registration from a file, beside a plain row that is already in memory."""

import contextlib
import importlib
import io
import json
import tempfile
from pathlib import Path

import numpy as np
import pairwarp
from pairwarp._cli import main
from pairwarp._formats.fields import Fields
from pairwarp.ethereum._config import load_network
from pairwarp.ethereum._messages import REGISTRATION
from pairwarp.ethereum._ssz import node

from .clock import cpu_seconds

ROWS = 4096


def measure(verifier: pairwarp.Verifier, device: str, rounds: int) -> None:
    random, domain = np.random.default_rng(0), REGISTRATION.domain(load_network("mainnet"))
    assert domain is not None
    blspy = importlib.import_module("blspy")
    records, rows = [], []
    for _ in range(ROWS):
        secret = blspy.PopSchemeMPL.key_gen(random.bytes(32))
        pubkey = bytes(secret.get_g1())
        message = {
            "fee_recipient": f"0x{random.bytes(20).hex()}",
            "gas_limit": "60000000",
            "timestamp": "1760000000",
            "pubkey": f"0x{pubkey.hex()}",
        }
        root = node(REGISTRATION.read(Fields(message), pubkey)[0], domain)
        signature = bytes(blspy.PopSchemeMPL.sign(secret, root))
        records.append({"message": message, "signature": f"0x{signature.hex()}"})
        rows.append((pubkey, root, signature))
    columns = [
        np.frombuffer(b"".join(cells), np.uint8).reshape(ROWS, -1)
        for cells in zip(*rows, strict=True)
    ]

    def plain_rows() -> None:
        assert verifier.verify(*columns)

    def command(path: Path) -> None:
        options = ["--network=mainnet", f"--device={device}", "--threads=1"]
        with contextlib.redirect_stdout(io.StringIO()):
            assert main(["registrations", str(path), *options]) == 0

    with tempfile.TemporaryDirectory() as folder:
        array, lines = Path(folder, "array"), Path(folder, "lines")
        array.write_text(json.dumps(records))
        lines.write_text("\n".join(map(json.dumps, records)))
        plain, *others = cpu_seconds(
            plain_rows, lambda: command(array), lambda: command(lines), rounds=rounds
        )
    print(f"a plain row: {plain / ROWS * 1e6:.0f} us")
    for name, seconds in zip(("a JSON array", "JSON Lines"), others, strict=True):
        print(f"from {name}: {seconds / ROWS * 1e6:.0f} us, {seconds / plain:.2f} plain rows")
