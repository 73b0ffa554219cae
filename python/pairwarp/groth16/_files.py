"""Reads files of proofs: a proof.json and then its public.json, or a file of bundles."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from .._formats.json_keys import Keys
from .._formats.json_text import SPACE, Scanner
from .._formats.json_value import JsonRecord, Parser
from .._formats.source import InputError, Source, open_source, source_name
from ._bundle import is_bundle
from ._other_formats import other_format
from ._snarkjs import PROOF_POINTS

ORDER = "the order is VERIFICATION_KEY PROOF PUBLIC"  # snarkjs takes the inputs before the proof

_LIST_OF_OBJECTS = re.compile(r"\s*\[\s*\{")
_BUNDLES = Keys(["proof"])


class Claim(NamedTuple):
    """A proof with its inputs, or a bundle, which has a line and holds its own."""

    record: Any
    inputs: list[Any] | None
    line: int | None
    files: str


class _Value(NamedTuple):
    value: Any
    file: str
    line: int
    is_first: bool
    is_only: bool

    def error(self, problem: str) -> InputError:
        line = "" if self.is_only else f"line {self.line}: "
        return InputError(f"{self.file}: {line}{problem}")


def read_claims(paths: Iterable[str]) -> Iterator[Claim]:
    """Streams the files. One that holds neither a proof, nor inputs, nor bundles is an error."""
    values = chain.from_iterable(map(_values, paths))
    following = next(values, None)
    while this := following:
        if this.is_first:
            _require_proof(this)
        if is_bundle(this.value) and (key := _BUNDLES.holder(this.value)):
            raise this.error(f"there are other proofs inside this bundle, under {key[:24]!r}")
        following = next(values, None)
        if this.is_only and following and following.is_only and isinstance(following.value, list):
            yield Claim(this.value, following.value, None, f"{this.file}, {following.file}")
            following = next(values, None)
        elif this.is_first and not is_bundle(this.value):
            raise _lacks_inputs(this, following)
        else:
            yield Claim(this.value, None, this.line, this.file)


def _require_proof(first: _Value) -> None:
    value = first.value
    if not isinstance(value, dict):
        raise first.error(f"this is not a proof or a bundle; {ORDER}")
    if not (is_bundle(value) or any(name in value for name in PROOF_POINTS)):
        raise first.error(
            other_format(value)
            or 'this is neither a proof from snarkjs, with "pi_a", nor a bundle, with "proof"'
        )


def _lacks_inputs(proof: _Value, following: _Value | None) -> InputError:
    if not proof.is_only:
        return proof.error('a file of several proofs must hold bundles: {"proof", "publicSignals"}')
    found = "" if following is None else f", and {following.file} is not a list of public inputs"
    return proof.error(f"this proof needs a PUBLIC file after it{found}")


def _values(path: str) -> Iterator[_Value]:
    with open_source(path) as source:
        records = _records(source)
        if not (start := list(islice(records, 2))):
            raise InputError("the file is empty")
        for i, (line, value, fault) in enumerate(chain(start, records)):
            if fault is not None:
                raise InputError(f"line {line}: {fault}")
            yield _Value(value, source_name(path), line, i == 0, len(start) == 1)


def _records(source: Source) -> Iterator[JsonRecord]:
    """A list of objects gives each of them, and a list of inputs is one value."""
    scanner = Scanner(source.text(), Parser())
    if _LIST_OF_OBJECTS.match(source.preview()):
        yield from scanner.records()
    while scanner.peek(SPACE + "\0"):  # Some provers write out a whole buffer, with its zeros.
        yield scanner.record()
