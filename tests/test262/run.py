#!/usr/bin/env python3
"""Runs test262, the ECMAScript conformance suite, which is in $TEST262 or ~/.cache/test262.

The run fails if a test crashes or times out, if it fails and is not a known failure, or if it is a
known failure and passes.
"""

import argparse
import multiprocessing
import os
import shlex
import signal
import sys
import time
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from cases import find_tests, read_case
from judge import Judge, Outcome, Verdict

HERE = Path(__file__).resolve().parent
LOG_INTERVAL_SECONDS = 10
ERASE_LINE = "\r\x1b[K"

# A test that runs away then fails alone, and leaves the machine its memory.
MEMORY_LIMIT = "2G"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="a folder or a test, such as built-ins/Array")
    add("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)), metavar="N")
    add("-v", "--verbose", action="count", default=0,
        help="say why each test failed, known failures too; twice, with its command")
    add("--engine", type=Path, default=HERE.parents[1] / "build/bin/tnjs", metavar="PATH")
    add("--flags", type=shlex.split, default=[], help="for the engine, as in --flags=--no-jit")
    add("--env", action="append", default=[], metavar="NAME=VALUE",
        help="for the engine, as in --env TENURE_GC_STRESS=50")
    add("--timeout", type=float, default=20, metavar="SECONDS", help="for each run (default: 20)")
    add("--known", type=Path, default=HERE / "known-failures.txt", metavar="FILE",
        help="the list of known failures")
    add("--prune", action="store_true", help="remove the tests that pass from that list")
    add("--save", type=Path, metavar="FILE", help="write the tests that did not pass, one a line")
    arguments = parser.parse_args()
    if arguments.jobs < 1:
        parser.error("--jobs must be at least 1")
    if not all("=" in setting for setting in arguments.env):
        parser.error("--env takes NAME=VALUE")
    return arguments


def read_list(path: Path) -> set[str]:
    lines = map(str.strip, path.read_text(encoding="utf-8").splitlines())
    return {line for line in lines if line and not line.startswith("#")}


def prune(path: Path, tests: set[str]) -> None:
    lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
    path.write_text("".join(line for line in lines if line.strip() not in tests), encoding="utf-8")


def judge_test(judge: Judge, root: Path, excluded: set[str], test: str) -> Outcome | None:
    case = read_case(root / test)
    return judge.judge(case) if excluded.isdisjoint(case.features) else None


def judge_all(
    judge: Judge, root: Path, tests: list[str], jobs: int
) -> Iterator[tuple[str, Outcome]]:
    """The outcomes of the tests that are in scope, with progress on standard error."""
    work = partial(judge_test, judge, root, read_list(HERE / "excluded-features.txt"))
    on_terminal = sys.stderr.isatty()
    interval = 0.2 if on_terminal else LOG_INTERVAL_SECONDS
    started = shown = time.monotonic()
    not_passed = 0
    with multiprocessing.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_DFL)) as pool:
        for done, (test, outcome) in enumerate(zip(tests, pool.imap(work, tests, chunksize=16)), 1):
            if outcome:
                not_passed += outcome.verdict is not Verdict.PASSED
                yield test, outcome
            if time.monotonic() - shown >= interval:
                shown = time.monotonic()
                line = f"test262: {done}/{len(tests)}, {not_passed} bad ({shown - started:.0f} s)"
                sys.stderr.write(ERASE_LINE + line if on_terminal else line + "\n")
                sys.stderr.flush()
    if on_terminal:
        sys.stderr.write(ERASE_LINE)


def report(outcomes: dict[str, Outcome], known: set[str], verbosity: int) -> int:
    """Lists what went wrong, the worst last, and returns how much of it was not expected."""
    unexpected = 0
    for verdict in (Verdict.FAILED, Verdict.TIMED_OUT, Verdict.CRASHED):
        for test, outcome in outcomes.items():
            if outcome.verdict is not verdict:
                continue
            is_known = verdict is Verdict.FAILED and test in known
            unexpected += not is_known
            if verbosity or not is_known:
                reason = f": {outcome.reason[:300]}" if verbosity else ""
                print(f"{'known' if is_known else verdict.value.upper()} {test}{reason}")
            if verbosity > 1:
                print(f"    {outcome.command}")
    return unexpected


def summary(outcomes: dict[str, Outcome], found: int) -> str:
    counts = Counter(outcome.verdict for outcome in outcomes.values())
    hundredths = 10_000 * counts[Verdict.PASSED] // max(len(outcomes), 1)
    tallies = ", ".join(f"{counts[verdict]} {verdict.value}" for verdict in Verdict)
    return (
        f"test262: {hundredths / 100:.2f}% of {len(outcomes)} tests: {tallies};"
        f" {found - len(outcomes)} more are out of scope"
    )


def main(arguments: argparse.Namespace) -> int:
    suite = Path(os.environ.get("TEST262") or "~/.cache/test262").expanduser().resolve()
    if not (suite / "harness").is_dir():
        raise ValueError(f"no suite in {suite}: set TEST262 to a checkout of tc39/test262")
    if not arguments.engine.is_file():
        raise ValueError(f"no engine at {arguments.engine}: run make, or give --engine")
    os.environ.setdefault("TENURE_LIMIT", MEMORY_LIMIT)
    os.environ.update(setting.split("=", 1) for setting in arguments.env)

    known = read_list(arguments.known)
    tests = find_tests(suite / "test", arguments.paths)
    engine = [str(arguments.engine.absolute()), *arguments.flags]
    judge = Judge(engine, suite / "harness", arguments.timeout)
    outcomes = dict(judge_all(judge, suite / "test", tests, arguments.jobs))

    unexpected = report(outcomes, known, arguments.verbose)
    passed = {test for test, outcome in outcomes.items() if outcome.verdict is Verdict.PASSED}
    if arguments.prune:
        prune(arguments.known, passed)
    else:
        for test in sorted(known & passed):
            print(f"FIXED {test}: remove it from the known failures with --prune")
            unexpected += 1
    if arguments.save:
        arguments.save.write_text("".join(f"{test}\n" for test in outcomes if test not in passed))
    print(summary(outcomes, len(tests)))
    return 1 if unexpected else 0


if __name__ == "__main__":
    try:
        sys.exit(main(parse_arguments()))
    except (OSError, ValueError) as error:
        sys.exit(f"test262: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
