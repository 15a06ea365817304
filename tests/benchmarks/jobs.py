"""Whole jobs: the benchmark's networks, two cores against one, a large network, and how costs grow."""

import statistics
from collections import defaultdict

from program import EMBEDDINGS, FILES, HEURISTICS, PLAIN_SCORING, Bench, Words, method, print_header, print_row

EVERY_METHOD = f"{HEURISTICS},katz,{EMBEDDINGS}"

# They save time, and are the same at both sizes.
SMALL_BUDGETS: dict[str, dict[str, object]] = {
    "deepwalk": {"walks": 1, "epochs": 1},
    "node2vec": {"walks": 1, "q": 0.5},
    "struc2vec": {"walks": 1, "epochs": 1},
    "metapath2vec": {"epochs": 5},
    "wys": {"window": 2},
    "grarep": {"steps": 3},
    "m-nmf": {"iterations": 10},
    "sdne": {"epochs": 1, "hidden": 0},
    "prune": {"epochs": 1},
    "verse": {"samples": 200},
    "line": {"samples": 5_000_000},
    "cne": {"epochs": 20},
    "katz": {"beta": 0.0001},
}
# Their time grows as n m or n n, so they get a network with a fifth of the nodes.
QUADRATIC = {"katz", "struc2vec", "wys", "grarep", "sdne"}
# Otherwise 32. The spectral methods then seek the communities' 16 eigenvectors, with the same gap at both sizes.
DIMENSIONS = {"hope": 8, "arope": 8, "le": 15, "lle": 15, "cne": 8}


def generated(edges: int, mean_degree: int = 20, communities: int = 16) -> str:
    return f"builtin:communities,nodes={2 * edges // mean_degree},mean-degree={mean_degree},communities={communities}"


def defaults(bench: Bench, only: list[str]) -> None:
    """Every method at the benchmark's defaults, one repeat, on two cores."""
    names = only or list(FILES)
    cells: defaultdict[str, list[str]] = defaultdict(list)
    print_header("Network", "Time", "Peak memory")
    for name in names:
        run = bench.watch("--network", bench.network(name), "--method", EVERY_METHOD, "--repeats", 1, "--threads", 2)
        print_row(name, f"{run.seconds:.0f} s", f"{run.peak_bytes / 1e9:.2f} GB")
        for row in run.rows:
            cells[row["method"]].append(f"{float(row['auc']):.3f}, {float(row['cpu_seconds']):.1f} s")
    print_header("Method: AUC, processor time", *names)
    for name, figures in cells.items():
        print_row(name, *figures)


def cores(bench: Bench, _: list[str]) -> None:
    """An experiment of 40 jobs."""
    options: Words = ["--network", bench.network("GR-QC"), "--repeats", 8]
    options += ["--method", "ne-heuristics,node2vec,gf,hope,cne"]
    seconds = [bench.run(*options, "--threads", threads).seconds for threads in [1, 2] * bench.rounds]
    one, two = statistics.median(seconds[::2]), statistics.median(seconds[1::2])
    print_header("One core", "Two cores", "Ratio")
    print_row(f"{one:.1f} s", f"{two:.1f} s", f"{one / two:.2f}")


def million(bench: Bench, _: list[str]) -> None:
    """A million nodes and ten million edges, with the default classifier."""
    network = generated(10_000_000, communities=10_000)
    print_header("Method", "Time", "Peak memory", "AUC")
    for options in (method("ne-heuristics"), [*method("node2vec", walks=1, length=80), "--operator", "hadamard"]):
        run = bench.watch("--network", network, "--repeats", 1, "--threads", 2, *options)
        print_row(options[1], f"{run.seconds:.0f} s", f"{run.peak_bytes / 1e9:.2f} GB", f"{run.last('auc'):.3f}")


def growth(bench: Bench, only: list[str]) -> None:
    """From 100,000 edges to a million, at a constant mean degree."""
    print_header("Method", "Time", "Factor", "Peak memory", "Factor")
    for name in only or EVERY_METHOD.split(","):
        options = [
            *method(name, **SMALL_BUDGETS.get(name, {})),
            *PLAIN_SCORING,
        ]
        options += ["--dimension", DIMENSIONS.get(name, 32), "--repeats", 1, "--threads", 1]
        networks = [generated(edges, 100 if name in QUADRATIC else 20) for edges in (100_000, 1_000_000)]
        runs = [bench.run("--network", network, *options) for network in networks]
        cells = []
        for column, unit in (("embed_seconds", "s"), ("peak_megabytes", "MB")):
            small, large = (run.last(column) for run in runs)
            cells += [f"{small:.3g} to {large:.4g} {unit}", f"{large / small:.1f}"]
        print_row(name, *cells)


def sharing(bench: Bench, only: list[str]) -> None:
    """node2vec with negatives drawn for each pair and for each window, on the same split."""
    print_header("Network", "For each pair: AUC, time", "For each window: AUC, time")
    for name in only or FILES:
        runs = [
            bench.run("--split-dir", bench.split(name), "--threads", 1, *method("node2vec", draw=draw))
            for draw in ("pair", "window")
        ]
        print_row(name, *(f"{run.last('auc'):.4f}, {run.last('embed_seconds'):.2g} s" for run in runs))
