"""Prints cases of proofs from a folder of public vectors, in the format of README.md."""

import gzip
import json
import sys
from pathlib import Path


def print_case(call, subject, valid, *columns):
    expected = ["01" if row else "00" for row in valid]
    print(call, subject, *("".join(f"{row}," for row in rows) for rows in (expected, *columns)))


def read(path):
    content = path.read_bytes()
    return json.loads(gzip.decompress(content) if path.suffix == ".gz" else content)


def fields(cases, *names):
    return [[case[name] for case in cases] for name in names]


def kzg(folder):
    openings = read(folder / "eip4844-verify-kzg-proof.json")
    valid, *columns = fields(openings["cases"], "valid", "commitment", "z", "y", "proof")
    print_case("kzg_verify", "bls12-381", valid, *columns)
    print_case("kzg_verify_with_setup", "bls12-381", valid, [openings["tau_g2"]], *columns)

    blobs = read(folder / "eip4844-verify-blob.json.gz")
    valid, indices, *columns = fields(blobs["cases"], "valid", "blob", "commitment", "proof")
    rows = [blobs["blobs"][index] for index in indices]
    print_case("kzg_verify_blobs", "bls12-381", valid, rows, *columns)


def cells(folder):
    """A vector has one verdict for its batch, which is each row's if it is true, or has one row."""
    rows = []
    for case in read(folder / "eip7594-verify-cells.json.gz")["cases"]:
        indices = [f"{index:016x}" for index in case["indices"]]
        columns = [case["commitments"], indices, case["cells"], case["proofs"]]
        if case["valid"] or all(len(column) == 1 for column in columns):
            rows += [(case["valid"], *row) for row in zip(*columns, strict=True)][:4]
    print_case("kzg_verify_cells", "bls12-381", *zip(*rows, strict=True))


def precompiles(folder):
    for curve, name in [("bn254", "eip197"), ("bls12-381", "eip2537")]:
        cases = read(folder / f"{name}-pairing.json")["cases"]
        print_case("evm_pairing_check", curve, *fields(cases, "valid", "input"))


def groth16(folder, curve, field_bytes):
    """The proof as it is, and with its first input changed."""

    def number(decimal, width=field_bytes):
        return int(decimal).to_bytes(width, "big").hex()

    def g1(point):
        return "".join(map(number, point[:2]))

    def g2(point):
        return "".join(map(g1, point[:2]))

    key, proof = read(folder / "verification_key.json"), read(folder / "proof.json")
    in_g2 = (g2(key[f"vk_{name}_2"]) for name in ("beta", "gamma", "delta"))
    key_points = [g1(key["vk_alpha_1"]), *in_g2, *map(g1, key["IC"])]
    first, *rest = map(int, read(folder / "public.json"))
    inputs = ["".join(number(x, 32) for x in (start, *rest)) for start in (first, first + 1)]
    points = [g1(proof["pi_a"])] * 2, [g2(proof["pi_b"])] * 2, [g1(proof["pi_c"])] * 2
    print_case("groth16_verify", curve, [True, False], key_points, *points, inputs)


def main(folder):
    kzg(folder)
    cells(folder)
    precompiles(folder)
    groth16(folder / "groth16/bn254-risc0", "bn254", 32)
    groth16(folder / "groth16/bls12-381-poseidon", "bls12-381", 48)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
