"""hashlib_answers.py FILE: writes what hashlib gives for the inputs of the tests of SHA-256."""

import json
import sys
from hashlib import sha256, shake_128
from pathlib import Path


def text(length: int) -> bytes:
    return shake_128(length.to_bytes(4, "big")).digest(length)


def expand(message: bytes, tag: bytes, length: int) -> bytes:
    """RFC 9380, sections 5.3.1 and 5.3.3."""
    if len(tag) > 255:
        tag = sha256(b"H2C-OVERSIZE-DST-" + tag).digest()
    tag += bytes([len(tag)])
    first = sha256(bytes(64) + message + length.to_bytes(2, "big") + b"\0" + tag).digest()
    blocks = [bytes(32)]
    for i in range(1, length // 32 + 1):
        mixed = bytes(a ^ b for a, b in zip(first, blocks[-1], strict=True))
        blocks.append(sha256(mixed + bytes([i]) + tag).digest())
    return b"".join(blocks[1:])


def expansion(message_length: int, tag_length: int, length: int) -> dict[str, str | int]:
    message, tag = text(message_length), text(tag_length).hex()[:tag_length]
    out = expand(message, tag.encode(), length)
    return {"msg": message.hex(), "dst": tag, "len": length, "out": out.hex()}


def main() -> None:
    # 37 is a unit modulo 131: every length comes up, beside very different ones.
    ragged = [37 * i % 131 for i in range(131)] + [5000, 0]
    # The chained hashes take one more block from tags of 22, 86, 150 and 214 bytes on.
    tags = [1, 21, 22, 29, 30, 31, 85, 86, 149, 150, 213, 214, 255, 256, 1000]
    seed = bytes(range(1, 33))
    answers = {
        "digests": [{"text": text(n).hex(), "out": sha256(text(n)).hexdigest()} for n in ragged],
        "expansions": [expansion(n, 43, 64) for n in ragged]
        + [expansion(n, tag, 256) for tag in tags for n in (0, 32)]
        + [expansion(3, 8, 255 * 32)],
        "randomizers": [
            {"seed": seed.hex(), "out": sha256(seed + row.to_bytes(4, "big")).hexdigest()}
            for row in range(64)
        ],
    }
    Path(sys.argv[1]).write_text(json.dumps(answers))


if __name__ == "__main__":
    main()
