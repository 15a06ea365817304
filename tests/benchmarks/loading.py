#!/usr/bin/env python3
"""Times the loading of a random edge list, or of a random typed folder. It needs room for the file in TMPDIR.

python3 tests/benchmarks/loading.py build/bin [--edges 10000000] [--nodes 1000000] [--names] [--typed]
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BATCH = 100_000


def write_pairs(path: Path, left: list[str], right: list[str], count: int, separator: str, ending: str) -> None:
    generator = random.Random(1)
    heads = [name + separator for name in left]
    tails = [name + ending for name in right]
    with path.open("w") as file:
        for start in range(0, count, BATCH):
            size = min(BATCH, count - start)
            words = [""] * (2 * size)
            words[0::2] = generator.choices(heads, k=size)
            words[1::2] = generator.choices(tails, k=size)
            file.write("".join(words))


def write_folder(folder: Path, nodes: int, links: int, attributes: int) -> None:
    """Two node types of equal size, and one link type between them."""
    generator = random.Random(2)
    values = "\t" + ",".join(f"{generator.uniform(-1, 1):.6f}" for _ in range(attributes)) if attributes else ""
    with (folder / "node.dat").open("w") as file:
        file.writelines(f"{node}\tnode {node}\t{2 * node // nodes}{values}\n" for node in range(nodes))
    ids = [str(node) for node in range(nodes)]
    middle = (nodes + 1) // 2
    write_pairs(folder / "link.dat", ids[:middle], ids[middle:], links, "\t", "\t0\t1\n")


def measure(cli: Path, network: Path) -> None:
    """A dry run reads the network, hashes it and plans one job."""
    command = [str(cli), "run", "--network", str(network), "--method", "jaccard", "--repeats", "1", "--dry-run"]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{cli} failed")
    cpu, wall = usage.ru_utime + usage.ru_stime, time.perf_counter() - start
    print(f"{cpu:.2f} s of CPU, {wall:.2f} s in all, peak {usage.ru_maxrss * 1024 / 1e9:.2f} GB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", type=Path, help="the folder with edgewise-cli")
    parser.add_argument("--edges", type=int, default=10_000_000)
    parser.add_argument("--nodes", type=int, default=1_000_000)
    parser.add_argument("--names", action="store_true", help="name the nodes with text instead of numbers")
    parser.add_argument("--typed", action="store_true", help="write a folder of the HNE benchmark's kind")
    parser.add_argument("--attributes", type=int, default=0, help="per node of a typed folder")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = network = Path(name)
        if arguments.typed:
            write_folder(folder, arguments.nodes, arguments.edges, arguments.attributes)
        else:
            names = [f"person_{node}" if arguments.names else str(node) for node in range(arguments.nodes)]
            network = folder / "edges.txt"
            write_pairs(network, names, names, arguments.edges, " ", "\n")
        print(f"{sum(file.stat().st_size for file in folder.iterdir()) / 1e9:.2f} GB of text", flush=True)
        for _ in range(arguments.rounds):
            measure(arguments.programs.resolve() / "edgewise-cli", network)


if __name__ == "__main__":
    main()
