"""Edgewise against other programs, each on one thread. The two take turns, so a change in load meets both."""

import random
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import networkit
import numpy as np
from gensim.models import KeyedVectors, Word2Vec
from sklearn.linear_model import LogisticRegressionCV
from sklearn.metrics import roc_auc_score

from program import HEURISTICS, PLAIN_SCORING, Bench, Run, Words, call, method, print_header, print_row

WALKS, LENGTH, WINDOW, DIMENSION = 10, 80, 10, 128
AUC_MARGIN = 0.003


@dataclass(frozen=True)
class Outcome:
    seconds: float
    auc: float


@dataclass(frozen=True)
class Case:
    name: str
    target: float
    ours: Callable[[], Outcome]
    theirs: Callable[[], Outcome] | None


def read_pairs(split: Path, *lists: str) -> list[list[str]]:
    return [line.split(",") for name in lists for line in (split / f"{name}_0.csv").read_text().splitlines()]


def labels(split: Path, edges: str) -> list[int]:
    """For the pairs of a list of edges followed by those of its non-edges, of which there are as many."""
    count = len(read_pairs(split, edges))
    return [1] * count + [0] * count


def uniform_walks(split: Path) -> list[list[str]]:
    neighbours: defaultdict[str, list[str]] = defaultdict(list)
    for u, v in read_pairs(split, "trE"):
        neighbours[u].append(v)
        neighbours[v].append(u)
    generator = random.Random(1)
    walks = [[start] for _ in range(WALKS) for start in generator.sample(list(neighbours), len(neighbours))]
    for walk in walks:
        while len(walk) < LENGTH:
            walk.append(generator.choice(neighbours[walk[-1]]))
    return walks


def walk_method(name: str, negatives: int, **more: object) -> Words:
    return method(name, walks=WALKS, length=LENGTH, window=WINDOW, epochs=1, negatives=negatives, **more)


class Contests:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.vectors = bench.scratch / "peer.emb"

    def on_split(self, network: str, *options: object) -> Run:
        return self.bench.run("--split-dir", self.bench.split(network), "--threads", 1, *options)

    def stage(self, options: Words, network: str = "Facebook", column: str = "embed_seconds") -> Outcome:
        run = self.on_split(network, *options)
        return Outcome(run.last(column), run.last("auc"))

    def with_peer_vectors(self, seconds: float) -> Outcome:
        return Outcome(seconds, self.on_split("Facebook", "--embedding", self.vectors, *PLAIN_SCORING).last("auc"))

    def gensim(self, negatives: int) -> Outcome:
        """Training alone, without the walks or the vocabulary. With no negatives it is the hierarchical softmax."""
        walks = uniform_walks(self.bench.split("Facebook"))
        model = Word2Vec(
            vector_size=DIMENSION, window=WINDOW, min_count=1, sg=1, hs=negatives == 0, negative=negatives, workers=1
        )
        model.build_vocab(walks)
        start = time.perf_counter()
        model.train(walks, total_examples=len(walks), epochs=1)
        seconds = time.perf_counter() - start
        model.wv.save_word2vec_format(str(self.vectors))
        return self.with_peer_vectors(seconds)

    def fixed_vectors(self) -> Path:
        path = self.bench.scratch / "node2vec.emb"
        if not path.exists():
            edges = self.bench.split("Facebook") / "trE_0.csv"
            call(self.bench.cli, "embed", edges, "--out", path, *walk_method("node2vec", 5))
        return path

    def our_regression(self) -> Outcome:
        """Forming the features, fitting, and scoring the training and test pairs."""
        options = ["--embedding", self.fixed_vectors(), "--operator", "hadamard", "--classifier", "lr-cv"]
        return self.stage(options, column="classify_seconds")

    def scikit_learn(self) -> Outcome:
        """Fitting alone, with EvalNE's settings."""
        split = self.bench.split("Facebook")
        vectors = KeyedVectors.load_word2vec_format(str(self.fixed_vectors()))
        train, test = (
            np.array([vectors[u] * vectors[v] for u, v in read_pairs(split, *lists)], dtype=np.float64)
            for lists in (("trE", "negTrE"), ("teE", "negTeE"))
        )
        truth = labels(split, "trE")
        start = time.perf_counter()
        model = LogisticRegressionCV(Cs=10, cv=5, scoring="roc_auc", solver="lbfgs", max_iter=100).fit(train, truth)
        seconds = time.perf_counter() - start
        return Outcome(seconds, roc_auc_score(labels(split, "teE"), model.decision_function(test)))

    def networkit(self) -> Outcome:
        """Scoring all training and test pairs in one call, less one of a trivial index, which passes as much."""
        split = self.bench.split("BlogCatalog")
        graph = networkit.Graph()
        for u, v in read_pairs(split, "trE"):
            graph.addEdge(int(u), int(v), addMissing=True)
        graph.sortEdges()
        pairs = [(int(u), int(v)) for u, v in read_pairs(split, "teE", "negTeE", "trE", "negTrE")]
        start = time.perf_counter()
        scored = networkit.linkprediction.AdamicAdarIndex(graph).runOn(pairs)
        middle = time.perf_counter()
        networkit.linkprediction.PreferentialAttachmentIndex(graph).runOn(pairs)
        seconds = (middle - start) - (time.perf_counter() - middle)
        scores = dict(scored)
        truth = labels(split, "teE")
        return Outcome(seconds, roc_auc_score(truth, [scores[pair] for pair in pairs[: len(truth)]]))

    def our_heuristics(self) -> Outcome:
        network = self.bench.network("Facebook")
        run = self.bench.run("--network", network, "--method", HEURISTICS, "--repeats", 1, "--threads", 1)
        return Outcome(run.seconds, run.last("auc"))

    def our_evaluation(self) -> Outcome:
        run = self.on_split("Facebook", *walk_method("deepwalk", 0))
        return Outcome(run.seconds, run.last("auc"))

    def outside(self, name: str, source: Callable[[], Path]) -> Callable[[], Outcome] | None:
        """A peer that the user has set up, as docs/performance.md describes."""
        if self.bench.peers is None or not (self.bench.peers / name).exists():
            return None
        program = self.bench.peers / name

        def run() -> Outcome:
            self.vectors.unlink(missing_ok=True)
            seconds, *auc = map(float, call(program, source(), self.vectors).splitlines()[-1].split())
            return Outcome(seconds, auc[0]) if auc else self.with_peer_vectors(seconds)

        return run

    def cases(self) -> list[Case]:
        bench = self.bench

        def embedding(name: str, target: float, **settings: object) -> Case:
            options = method(name, **settings) + PLAIN_SCORING
            return Case(name, target, lambda: self.stage(options), self.outside(name, lambda: bench.split("Facebook")))

        def walking(name: str, target: float, negatives: int) -> Case:
            options = walk_method(name, negatives) + PLAIN_SCORING
            return Case(name, target, lambda: self.stage(options), lambda: self.gensim(negatives))

        evalne = self.outside("heuristics", lambda: bench.network("Facebook"))
        evalne_with_gensim = self.outside("deepwalk-evaluation", lambda: bench.split("Facebook"))
        explaine = self.outside("cne", lambda: bench.split("PPI"))
        return [
            Case("heuristics", 200, self.our_heuristics, evalne),
            Case("adamic-adar", 2, lambda: self.stage(method("adamic-adar"), "BlogCatalog"), self.networkit),
            walking("node2vec", 6, negatives=5),
            walking("deepwalk", 4, negatives=0),
            Case("lr-cv", 8, self.our_regression, self.scikit_learn),
            embedding("verse", 2, samples=10_000),
            embedding("line", 2, samples=10_000_000),
            embedding("grarep", 30),
            embedding("hope", 3),
            embedding("le", 3),
            embedding("lle", 3),
            Case("cne", 20, lambda: self.stage(method("cne", rate=0.1, epochs=100), "PPI"), explaine),
            Case("deepwalk-evaluation", 8, self.our_evaluation, evalne_with_gensim),
        ]


def median(outcomes: tuple[Outcome, ...]) -> Outcome:
    return Outcome(statistics.median(one.seconds for one in outcomes), statistics.median(one.auc for one in outcomes))


def compare(bench: Bench, only: list[str]) -> None:
    networkit.setNumberOfThreads(1)
    cases = Contests(bench).cases()
    if unknown := set(only) - {case.name for case in cases}:
        sys.exit(f"there is no case called {min(unknown)}")
    print_header("Case", "Edgewise", "Peer", "Ratio", "Target", "AUC: Edgewise, peer", "Verdict")
    for case in cases:
        if only and case.name not in only:
            continue
        if case.theirs is None:
            alone = median(tuple(case.ours() for _ in range(bench.rounds)))
            print_row(case.name, f"{alone.seconds:.3g} s", "", "", case.target, f"{alone.auc:.4f}", "no peer given")
            continue
        ours, theirs = map(median, zip(*((case.ours(), case.theirs()) for _ in range(bench.rounds)), strict=True))
        ratio = theirs.seconds / ours.seconds
        verdict = "met" if ratio >= case.target and ours.auc >= theirs.auc - AUC_MARGIN else "MISSED"
        times = f"{ours.seconds:.3g} s", f"{theirs.seconds:.3g} s"
        print_row(case.name, *times, f"{ratio:.1f}", case.target, f"{ours.auc:.4f}, {theirs.auc:.4f}", verdict)
