#!/usr/bin/env python3
"""Runs the benchmarks of docs/performance.md, and prints their tables. Run it on an idle machine.

python tests/benchmarks/speed.py NETWORKS build/bin [PART[:ITEM,...] ...]

For example, peers:node2vec,lr-cv runs two cases, and defaults:GR-QC one network.
"""

import argparse
import os
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path

import jobs
from program import Bench, call


def against_peers(bench: Bench, only: list[str]) -> None:
    # The peers' libraries read these as they load. Edgewise takes its number of threads from the command line.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
    import peers

    warnings.simplefilter("ignore")
    peers.compare(bench, only)


def compiled(name: str) -> Callable[[Bench, list[str]], None]:
    def run(bench: Bench, _: list[str]) -> None:
        build = bench.programs.parent
        call("cmake", "--build", build, "--target", name)
        print("\n" + call(build / "tests/bin" / name), end="", flush=True)

    return run


PARTS: dict[str, Callable[[Bench, list[str]], None]] = {
    "peers": against_peers,
    "kernels": compiled("benchmark_kernels"),
    "window": compiled("benchmark_window"),
    "views": compiled("benchmark_views"),
    "cores": jobs.cores,
    "sharing": jobs.sharing,
    "million": jobs.million,
    "growth": jobs.growth,
    "defaults": jobs.defaults,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("networks", type=Path, help="the folder with the six public networks")
    parser.add_argument("programs", type=Path, help="the folder with edgewise-cli")
    parser.add_argument("parts", nargs="*", default=list(PARTS), help=f"of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--peers", type=Path, help="a folder with a program for each peer that has no package")
    parser.add_argument("--rounds", type=int, default=3, help="for peers and cores, whose medians count (default 3)")
    arguments = parser.parse_intermixed_args()
    if not (arguments.programs / "edgewise-cli").is_file():
        parser.error(f"{arguments.programs} has no edgewise-cli; build it first")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    wanted = [part.partition(":") for part in arguments.parts]
    if unknown := [name for name, _, _ in wanted if name not in PARTS]:
        parser.error(f"there is no part called {unknown[0]}")

    with tempfile.TemporaryDirectory() as scratch:
        peers = arguments.peers.resolve() if arguments.peers else None
        bench = Bench(
            arguments.programs.resolve(), arguments.networks.resolve(), Path(scratch), arguments.rounds, peers
        )
        for name, _, items in wanted:
            PARTS[name](bench, items.split(",") if items else [])


if __name__ == "__main__":
    main()
