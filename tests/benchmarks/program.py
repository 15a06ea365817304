"""Calls edgewise-cli, and measures what it takes."""

import csv
import io
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

Row = dict[str, str]
Words = list[object]

FILES = {
    "GR-QC": "ca-GrQc",
    "PPI": "Homo_sapiens",
    "Facebook": "facebook_combined",
    "Wikipedia": "POS",
    "AstroPh": "ca-AstroPh",
    "BlogCatalog": "blogcatalog",
}
HEURISTICS = "common-neighbours,jaccard,adamic-adar,resource-allocation,preferential-attachment,ne-heuristics"
EMBEDDINGS = "deepwalk,node2vec,struc2vec,metapath2vec,wys,gf,grarep,hope,le,lle,m-nmf,arope,sdne,prune,verse,line,cne"
PLAIN_SCORING: Words = ["--operator", "hadamard", "--classifier", "lr"]


def call(*command: object) -> str:
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(done.stderr.strip() or f"{command[0]} ended with status {done.returncode}")
    return done.stdout


def method(name: str, **settings: object) -> Words:
    return ["--method", name, *(f"--set={name}.{key.replace('_', '-')}={value}" for key, value in settings.items())]


def print_row(*cells: object) -> None:
    print("|", " | ".join(str(cell) for cell in cells), "|", flush=True)


def print_header(*cells: object) -> None:
    print()
    print_row(*cells)
    print("|" + "---|" * len(cells), flush=True)


def resident_bytes(pid: int) -> int:
    """Of a process and its descendants. Pages that they share count once for each."""
    total = 0
    with suppress(FileNotFoundError, ProcessLookupError):  # it has just ended
        process = Path("/proc", str(pid))
        for line in (process / "status").read_text().splitlines():
            if line.startswith("VmRSS:"):
                total += 1024 * int(line.split()[1])
        for children in process.glob("task/*/children"):
            total += sum(resident_bytes(int(child)) for child in children.read_text().split())
    return total


@dataclass(frozen=True)
class Run:
    rows: list[Row]
    seconds: float
    peak_bytes: int = 0

    def last(self, column: str) -> float:
        return float(self.rows[-1][column])


@dataclass(frozen=True)
class Bench:
    programs: Path
    networks: Path
    scratch: Path
    rounds: int
    peers: Path | None

    @property
    def cli(self) -> Path:
        return self.programs / "edgewise-cli"

    def network(self, name: str) -> Path:
        found = sorted(self.networks.glob(FILES[name] + ".*"))
        if not found:
            sys.exit(f"{self.networks} has no file {FILES[name]}.*, the network {name}")
        return found[0]

    def split(self, name: str) -> Path:
        folder = self.scratch / name
        if not folder.exists():
            call(self.cli, "split", self.network(name), "--out", folder, "--repeats", 1)
        return folder

    def run(self, *options: object) -> Run:
        """The seconds are those of the whole command, from its start to its end."""
        start = time.perf_counter()
        table = call(self.cli, "run", "--format", "csv", *options)
        return Run(list(csv.DictReader(io.StringIO(table))), time.perf_counter() - start)

    def watch(self, *options: object) -> Run:
        """Also finds the peak memory of the coordinator and its workers together, looking 20 times a second."""
        if not any(Path("/proc/self").glob("task/*/children")):
            sys.exit("this system's /proc does not list child processes, so the workers' memory cannot be measured")
        command = [str(word) for word in (self.cli, "run", "--format", "csv", *options)]
        peak = 0
        start = time.perf_counter()
        with tempfile.TemporaryFile("w+") as table, tempfile.TemporaryFile("w+") as errors:
            with subprocess.Popen(command, stdout=table, stderr=errors) as process:
                while process.poll() is None:
                    peak = max(peak, resident_bytes(process.pid))
                    time.sleep(0.05)
            table.seek(0)
            errors.seek(0)
            if process.returncode != 0:
                sys.exit(errors.read())
            return Run(list(csv.DictReader(table)), time.perf_counter() - start, peak)
