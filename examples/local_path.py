"""The local path index (Lü, Jin and Zhou 2009): walks of length 2 between a pair, plus epsilon times those of 3."""

import sys
from collections import defaultdict
from pathlib import Path


def read_pairs(path: str) -> list[list[str]]:
    return [line.split() for line in Path(path).read_text().splitlines()]


graph, pairs, output, epsilon = sys.argv[1:]
neighbours: defaultdict[str, set[str]] = defaultdict(set)
for u, v in read_pairs(graph):
    neighbours[u].add(v)
    neighbours[v].add(u)
print(f"{len(neighbours)} nodes, epsilon = {epsilon}")

with open(output, "w") as scores:
    for u, v in read_pairs(pairs):
        of_two = len(neighbours[u] & neighbours[v])
        of_three = sum(len(neighbours[w] & neighbours[v]) for w in neighbours[u])
        print(of_two + float(epsilon) * of_three, file=scores)
