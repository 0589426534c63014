#!/usr/bin/env python3
"""Builds the fuzz targets and runs them, one at a time.

By default each takes a fixed number of inputs from a fixed seed, and keeps nothing. With --seconds,
each goes on from the corpus that earlier such runs have left."""

import argparse
import json
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BUILD = ROOT / "build" / "fuzz"
PACKAGE_LISTS = [f"scripts/packages/{name}.txt" for name in ("build", "js", "fuzz")]

# With as many edges as these targets have, the entropic schedule would take most of the time.
COMMON_FLAGS = ["-entropic=0", "-timeout=60", "-reload=0"]


@dataclass(frozen=True)
class Target:
    short_runs: int
    max_bytes: int
    flags: tuple[str, ...] = ()


TARGETS = {
    "calls": Target(400, 512),
    "source": Target(1500, 4096, ("-mutate_depth=2",)),
    "pattern": Target(40000, 256),
    "json": Target(20000, 1024),
    "options": Target(40000, 400, ("-close_fd_mask=2",)),  # each bad value gets a message
}


def build(names: list[str]) -> None:
    commands = [["scripts/setup.sh", *PACKAGE_LISTS], ["cmake", "--preset", "fuzz"],
                ["cmake", "--build", str(BUILD), "--parallel", str(len(os.sched_getaffinity(0))),
                 "--target", *(f"fuzz_{name}" for name in names)]]
    for command in commands:
        if subprocess.call(command, cwd=ROOT):
            sys.exit(f"{command[0]} failed")


def write_start(name: str, folder: Path) -> list[str]:
    """Writes a target's dictionary and first inputs, and returns the arguments that name them."""
    start = {} if name == "calls" else json.loads((HERE / "starts" / f"{name}.json").read_bytes())
    seeds = [text.encode() for text in start.get("seeds", [])]
    if name == "calls":
        seeds = [random.Random(seed).randbytes(200) for seed in range(30)]
    elif name == "source":
        scripts = sorted((ROOT / "tests" / "js" / "scripts").rglob("*.*js"))
        seeds = [re.sub(rb"(?m)(^| )// .*", b"", path.read_bytes()) for path in scripts]
    (folder / "seeds").mkdir()
    for index, seed in enumerate(seeds):
        (folder / "seeds" / str(index)).write_bytes(seed)
    arguments = [str(folder / "seeds")]
    if "words" in start:
        words = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in start["words"])
        (folder / "words").write_text("".join(f'"{word}"\n' for word in words))
        arguments.append(f"-dict={folder / 'words'}")
    return arguments


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def fuzz(name: str, options: argparse.Namespace, scratch: Path) -> bool:
    target = TARGETS[name]
    corpus = options.corpus / name if options.seconds else scratch / "corpus"
    findings = BUILD / "findings"
    for folder in corpus, findings:
        folder.mkdir(parents=True, exist_ok=True)
    if options.seconds:
        extent = [f"-max_total_time={options.seconds}", f"-seed={options.seed or 0}"]
    else:
        extent = [f"-runs={target.short_runs}", f"-seed={options.seed or 1}"]
    program = BUILD / "tests" / "bin" / f"fuzz_{name}"
    command = [str(program), str(corpus), *write_start(name, scratch), *extent, *COMMON_FLAGS,
               *target.flags, f"-max_len={target.max_bytes}",
               f"-artifact_prefix={findings}/{name}-"]
    environment = {"TENURE_THREADS": "1", "UBSAN_OPTIONS": "print_stacktrace=1", **os.environ}
    log_path = BUILD / f"{name}.log"
    before = cpu_seconds()
    with log_path.open("wb") as log_file:
        status = subprocess.call(command, stdout=log_file, stderr=log_file, env=environment)
    log = log_path.read_text(errors="replace")
    counts = re.findall(r"(?m)^#(\d+)\s+DONE\s+cov: (\d+)", log)
    if status == 0 and counts:
        print(f"{name}: {counts[0][0]} inputs in {cpu_seconds() - before:.0f} s of processor time, "
              f"{counts[0][1]} edges, no finding", flush=True)
        return True
    print(re.split(r"(?m)^#\d+\t.*\n", log)[-1])
    for path in re.findall(r"Test unit written to (.*)", log):
        print(f"To repeat it: TENURE_THREADS=1 {program} {path}")
    print(f"{name}: FAILED; the whole log is {log_path}", flush=True)
    return False


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET",
                        help=f"{', '.join(TARGETS)}; by default all")
    parser.add_argument("--seconds", type=int, metavar="N", help="run each for this long")
    parser.add_argument("--corpus", type=Path, default=BUILD / "corpus", metavar="FOLDER",
                        help="where --seconds keeps its inputs, in a folder for each target")
    parser.add_argument("--seed", type=int, metavar="N",
                        help="by default 1, or with --seconds a new one each time")
    options = parser.parse_args()
    names = options.targets or list(TARGETS)
    for name in set(names) - set(TARGETS):
        parser.error(f"there is no target {name!r}; choose from {', '.join(TARGETS)}")
    if options.seconds is not None and options.seconds < 1:
        parser.error("--seconds must be at least 1")
    build(names)
    passed = True
    for name in names:
        with tempfile.TemporaryDirectory() as scratch:
            passed &= fuzz(name, options, Path(scratch))
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
