"""Prints the tables of docs/papers.md, from running pairwarp.reference."""

import argparse

from . import bn, enge_milan, estibals, ionica_joux

PAPERS = {"bn": bn, "estibals": estibals, "enge-milan": enge_milan, "ionica-joux": ionica_joux}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.papers", description=__doc__)
    parser.add_argument("papers", nargs="*", help=f"any of {', '.join(PAPERS)} (default: all)")
    parser.add_argument("--only", choices=["counts", "timings"], help="leave out the other tables")
    arguments = parser.parse_args()
    for name in arguments.papers:
        if name not in PAPERS:
            parser.error(f"no paper is named {name!r}; the names are {', '.join(PAPERS)}")

    for name in arguments.papers or PAPERS:
        for part in [arguments.only] if arguments.only else ["counts", "timings"]:
            for table in getattr(PAPERS[name], part)():
                print(f"### {table.title}\n\n{table.markdown()}\n", flush=True)


if __name__ == "__main__":
    main()
