"""When no row is valid, finds the options under which some would be."""

import dataclasses
from collections.abc import Iterator
from itertools import product

from .. import _core
from .._batches import Check
from .._formats.block import Block
from .._formats.cells import Cells, Flaw
from .._formats.text import DECODERS, POINT_ENCODINGS
from .._result import Argument
from .._verifier import Verifier
from .._worker import Settings


def better_options(examples: Block, check: Check, settings: Settings) -> str | None:
    """Advice, if some of the example rows verify with other options. The fewest changes win."""
    advice, most = None, 0
    verifiers = list(_verifiers(settings))
    for how, other, rows in _readings(examples, check):
        batch = other.decode(rows)
        for scheme, verifier in verifiers:
            if Argument.PROOF in other.encodings and not verifier.scheme.endswith("-pop"):
                continue
            if (valid := other.verify(verifier, batch).valid.sum()) > most:
                advice, most = " and ".join([*scheme, *how]), valid
    return advice and f"no row is valid, but {most} of the first {len(examples)} are with {advice}"


def _verifiers(settings: Settings) -> Iterator[tuple[list[str], Verifier]]:
    """The one in use, and then each scheme under its own tags."""
    settings = settings._replace(device=("cpu",), layout="auto")
    yield [], settings.verifier()
    tags = ["the scheme's own tag"] if settings.dst or settings.pop_dst else []
    settings = settings._replace(dst=None, pop_dst=None)
    verifiers = {name: settings._replace(scheme=name).verifier() for name in _core.schemes()}
    for scheme in dict.fromkeys(verifier.scheme for verifier in verifiers.values()):
        aliases = (name for name, its in verifiers.items() if name != scheme == its.scheme)
        option = f"--scheme {scheme}" + "".join(f" ({alias})" for alias in aliases)
        is_in_use = scheme == verifiers[settings.scheme].scheme
        yield tags if is_in_use else [option, *tags], verifiers[scheme]


def _readings(examples: Block, check: Check) -> Iterator[tuple[list[str], Check, Block]]:
    """What else the cells might stand for, after what they were taken for."""
    keys, *_, last = examples.columns
    for how, points in _alternatives("point", check.encodings[Argument.PUBKEY], *POINT_ENCODINGS):
        if Argument.PROOF in check.encodings:
            yield how, Check.of_possession(points), examples
            how = [*how, "`pairwarp verify`, as plain signatures on their own keys"]
            yield how, Check.of_signatures(points, points), Block([keys, keys, last])
            continue
        encodings = _alternatives("message", check.encodings[Argument.MESSAGE], *DECODERS)
        for (option, messages), (change, rows) in product(encodings, _spacings(examples)):
            yield [*how, *option, *change], Check.of_signatures(points, messages), rows
        how = [*how, "`pairwarp possession`, as proofs of possession"]
        yield how, Check.of_possession(points), Block([keys, last])


def _alternatives(kind: str, in_use: str, *encodings: str) -> list[tuple[list[str], str]]:
    others = [([f"--{kind}-encoding {name}"], name) for name in encodings if name != in_use]
    return [([], in_use), *others]


def _spacings(examples: Block) -> Iterator[tuple[list[str], Block]]:
    yield [], examples
    keys, messages, signatures = examples.columns
    cells = [cell if isinstance(cell, Flaw) else cell.lstrip(b" ") for cell in messages]
    if messages.is_text and cells != list(messages):
        columns = [keys, Cells.of(cells, is_text=True), signatures]
        yield ["no space before the message"], dataclasses.replace(examples, columns=columns)
