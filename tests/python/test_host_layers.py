"""The host's includes point one way, as docs/development/architecture.md lays them out."""

import re

from harness import ROOT

HOST = ROOT / "host"
LAYERS = [  # From the bottom up. A folder may include itself, and those of the layers below.
    {"pairwarp"},  # the public headers, which hold the plain types that all share
    {"backends"},
    {"device"},
    {"stages"},
    {"batch", "scheduling"},
    {"operations"},
    {"protocols"},
    {"api", "c"},
]
HEIGHTS = {name: height for height, names in enumerate(LAYERS) for name in names}


def sources(folder):
    return [path for path in folder.rglob("*") if path.suffix in (".cpp", ".hpp", ".h")]


def includes():
    """(file, header), as paths in lists of their parts, for each header that is the host's."""
    for path in sources(HOST):
        parts = [part for part in path.relative_to(HOST).parts if part != "include"]
        for name in re.findall(r'^#include "(.+)"', path.read_text(), re.MULTILINE):
            if parts[0] != "reference" and any(
                (HOST / top / name).exists() for top in ("", "include")
            ):
                yield parts, name.split("/")


def may_include(file, header):
    if file[0] == header[0] == "protocols":  # no protocol knows of another
        return file[1] == header[1]
    return file[0] == header[0] or HEIGHTS[header[0]] < HEIGHTS[file[0]]


def test_no_folder_includes_one_above_or_beside_it():
    edges = list(includes())
    assert (["protocols", "kzg", "kzg.hpp"], ["operations", "checks.hpp"]) in edges
    assert [edge for edge in edges if not may_include(*edge)] == []


def test_protocols_know_nothing_of_canaries():
    files = sources(HOST / "protocols")
    assert files
    assert [path.name for path in files if "canar" in path.read_text().lower()] == []
