"""The command line."""

import argparse
import re
from pathlib import Path

from .allocators import PACKAGED
from .engines import JITLESS
from .model import BENCH_FOLDER, TENURE
from .suites import SUITES

DEFAULT_RUNS = 7


def names(text: str) -> list[str]:
    listed = text.replace(",", " ").split()
    if not listed:
        raise argparse.ArgumentTypeError("expected one or more names, with commas between")
    return listed


def positive(text: str) -> int:
    if not text.strip().isdecimal() or not 1 <= int(text) <= 1000:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from 1 to 1000")
    return int(text)


def path(text: str) -> Path:
    return Path(text).expanduser().resolve()


def peer(text: str) -> tuple[str, Path]:
    name, _, file = text.partition("=")
    if not file or not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9.+-]{0,19}", name):
        raise argparse.ArgumentTypeError(
            f"'{text}' is not NAME=PATH, with a name of up to 20 letters, digits and . + -"
        )
    if name in (TENURE, JITLESS, *PACKAGED):
        raise argparse.ArgumentTypeError(f"the name '{name}' is taken")
    if not path(file).is_file():
        raise argparse.ArgumentTypeError(f"there is no file {path(file)}")
    return name, path(file)


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="Measures Tenure beside its peers. docs/performance.md gives the method.",
        allow_abbrev=False,
    )
    add = parser.add_argument

    def add_filter(flag: str, meaning: str) -> None:
        add(flag, type=names, action="extend", default=[], metavar="A,B", help=meaning)

    add(
        "--build",
        type=path,
        default=BENCH_FOLDER.parent / "build",
        metavar="FOLDER",
        help="a build made with -DTENURE_BENCH=ON (default: build)",
    )
    add_filter("--suite", f"only these suites, of {', '.join(SUITES)}")
    add_filter("--only", "only these workloads")
    add_filter("--peers", "only these peers beside Tenure")
    add(
        "--peer",
        type=peer,
        action="append",
        default=[],
        metavar="NAME=LIBRARY",
        help="one more malloc to preload; may be repeated",
    )
    add(
        "--engine",
        type=peer,
        action="append",
        default=[],
        metavar="NAME=PROGRAM",
        help="one more JavaScript engine, such as quickjs=PATH, or another node; may be repeated",
    )
    add(
        "--runs",
        type=positive,
        metavar="N",
        help=f"runs of each workload under each contender (default: {DEFAULT_RUNS})",
    )
    add(
        "--json",
        type=path,
        metavar="FILE",
        help="where to save the results (default: a new file in FOLDER/bench/results)",
    )
    add("--load", type=path, metavar="FILE", help="report saved results, and run nothing")
    add("--docs", action="store_true", help="rewrite these suites' tables and charts in docs/")

    options = parser.parse_args()
    for flag in ("peer", "engine"):
        if len(dict(getattr(options, flag))) < len(getattr(options, flag)):
            parser.error(f"two --{flag} options have the same name")
    if options.docs and options.only:
        parser.error("--docs needs whole suites, so it cannot go with --only")
    for flag in ("only", "peers", "peer", "engine", "runs", "json"):
        if options.load and getattr(options, flag):
            parser.error(f"--load runs nothing, so it cannot go with --{flag}")
    options.runs = options.runs or DEFAULT_RUNS
    return options


def command_to_repeat(options: argparse.Namespace, suite: str, contenders: list[str]) -> str:
    """Leaves out the paths, which mean nothing on another machine."""
    words = [f"--suite {suite}", f"--runs {options.runs}"]
    words += [f"--peer {name}=PATH" for name, _ in options.peer if name in contenders]
    words += [f"--engine {name}=PATH" for name, _ in options.engine if name in contenders]
    if options.only:
        words.append(f"--only {','.join(options.only)}")
    if options.peers:
        words.append(f"--peers {','.join(name for name in contenders if name != TENURE)}")
    return f'make bench BENCH_ARGS="{" ".join(words)}"'
