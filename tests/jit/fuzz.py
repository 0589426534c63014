#!/usr/bin/env python3
"""Compares the interpreter with compiled code, on generated programs.

Program N is the same on every run. Each runs in the interpreter, compiled eagerly, and with guards
forced to fail; some also run compiled under collector stress. All must observe the same.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import Pool
from pathlib import Path

from generator import generate
from runs import Mode, Run, difference, run, write_script

BATCH_SIZE = 25
STRESSED_BATCH_PERIOD = 16
FAILURES_MAX = 10

# The least share of programs for each event in eager mode. A shorter run says too little.
REQUIRED_SHARES = {"compiled": 0.9, "deoptimized": 0.5}
JUDGED_COUNT_MIN = 100


@dataclass(frozen=True)
class Failure:
    seeds: list[int]
    mode: Mode
    reason: str
    script: str


@dataclass
class Outcome:
    counts: Counter[str] = field(default_factory=Counter)
    failures: list[Failure] = field(default_factory=list)


def engine_mode(options: argparse.Namespace, name: str, setting: str, **environment: str) -> Mode:
    setting = ",".join([setting, *options.jit])
    flags = ["--no-jit"] if name == "interpreter" else ["--jit", setting, "--trace-jit"]
    return Mode(name, [*shlex.split(options.engine), "--test262", *flags], environment)


def modes_for(options: argparse.Namespace, first_seed: int) -> list[Mode]:
    if options.reference:
        return [Mode("reference", shlex.split(options.reference))]
    if options.unguarded:
        return [engine_mode(options, "unguarded", f"eager,unguarded={options.unguarded}")]
    batch = first_seed // BATCH_SIZE
    period = (2, 3, 7, 13, 31, 101, 307)[batch % 7]
    modes = [engine_mode(options, "eager", "eager"),
             engine_mode(options, "forced", f"eager,deopt={period}")]
    if batch % STRESSED_BATCH_PERIOD == 0:
        modes.append(engine_mode(options, "stress", "eager", TENURE_GC_STRESS=str(period * 3)))
    return modes


def run_interpreted(options: argparse.Namespace, programs: dict[int, str]) -> tuple[str, Run]:
    script = write_script(programs, shows_messages=not options.reference)
    return script, run(engine_mode(options, "interpreter", ""), script)


def first_fault(seeds: list[int], expected: Run, found: Run) -> tuple[int, str] | None:
    for seed in seeds:
        if reason := difference(seed, expected, found):
            return seed, reason
    trouble = expected.trouble or found.trouble
    return (seeds[-1], trouble) if trouble else None


def check_batch(options: argparse.Namespace, seeds: range) -> Outcome:
    programs = {seed: generate(seed) for seed in seeds}
    script, expected = run_interpreted(options, programs)
    outcome = Outcome(Counter(programs=len(seeds)))
    for mode in modes_for(options, seeds[0]):
        found = run(mode, script)
        if mode.name == "eager":
            outcome.counts.update(event for each in found.events.values() for event in each)
        if mode.name == "stress":
            outcome.counts["stressed"] += len(seeds)
        if fault := first_fault(list(seeds), expected, found):
            # The programs before it move the counts of guards and allocations, and so may matter.
            seed, reason = fault
            alone, expected_alone = run_interpreted(options, {seed: programs[seed]})
            if fault := first_fault([seed], expected_alone, run(mode, alone)):
                outcome.failures.append(Failure([seed], mode, fault[1], alone))
            else:
                outcome.failures.append(Failure(list(seeds), mode, f"{seed}: {reason}", script))
            break
    return outcome


def check_all(options: argparse.Namespace) -> Iterator[Outcome]:
    """Yields the sum so far. Batches are aligned, so that a seed always meets the same modes."""
    start, end = options.seed, options.seed + options.count
    batches = (range(max(first, start), min(first + BATCH_SIZE, end))
               for first in range(start - start % BATCH_SIZE, end, BATCH_SIZE))
    total = Outcome()
    with Pool(options.jobs) as pool:
        for outcome in pool.imap(partial(check_batch, options), batches):
            total.counts += outcome.counts
            total.failures += outcome.failures
            yield total


def report(options: argparse.Namespace, failure: Failure) -> None:
    first, count = failure.seeds[0], len(failure.seeds)
    path = options.save / f"{first}{f'+{count}' if count > 1 else ''}.js"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(failure.script)
    print(f"FAILED --seed {first} --count {count} ({failure.mode.name}): {failure.reason}\n"
          f"  {failure.mode.command_line(path)}", flush=True)


def summary(counts: Counter[str]) -> str:
    shares = (f"{counts[name] / counts['programs']:.1%} {name}"
              for name in ("compiled", "deoptimized", "invalidated", "stressed"))
    return f"{counts['programs']} programs: {', '.join(shares)}"


def compare_tiers(options: argparse.Namespace) -> bool:
    total, reported_count = Outcome(), 0
    start = last_progress = time.monotonic()
    for total in check_all(options):
        for failure in total.failures[reported_count:]:
            report(options, failure)
        reported_count = len(total.failures)
        if reported_count >= FAILURES_MAX:
            break
        if time.monotonic() - last_progress > 10:
            last_progress = time.monotonic()
            print(summary(total.counts), flush=True)
    print(f"{summary(total.counts)}; {reported_count} failed; {time.monotonic() - start:.0f} s")
    count = total.counts["programs"]
    is_judged = count >= JUDGED_COUNT_MIN and not options.reference and not total.failures
    lacking = [f"fewer than {share:.0%} of the programs {event}"
               for event, share in REQUIRED_SHARES.items()
               if is_judged and total.counts[event] < share * count]
    for line in lacking:
        print("FAILED:", line)
    return not total.failures and not lacking


def guard_kinds(options: argparse.Namespace) -> list[str]:
    """The words that `--jit help` lists after "guards:" or "kinds:", to the next heading."""
    text = subprocess.run([*shlex.split(options.engine), "--jit", "help"], text=True, check=False,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
    listed = re.search(r"(?im)^[^:\n]*\b(?:guards?|kinds)\b[^:\n]*:((?:.|\n(?!\n|.*:))*)", text)
    if not listed or not listed[1].strip():
        sys.exit(f"fuzz.py: --jit help lists no guards; name them after --guards:\n{text}")
    return re.findall(r"[\w-]+", listed[1])


def is_missed(options: argparse.Namespace, kind: str) -> bool:
    """Whether some program fails without that kind of guard, and not with it."""
    unguarded = argparse.Namespace(**vars(options) | {"unguarded": kind})
    if trouble := run(modes_for(unguarded, 0)[0], "").trouble:
        sys.exit(f"fuzz.py: the engine cannot leave out {kind}: {trouble}")
    judged_count = 0
    for total in check_all(unguarded):
        for failure in total.failures[judged_count:]:
            expected, guarded = (run(engine_mode(options, name, "eager"), failure.script)
                                 for name in ("interpreter", "eager"))
            if not first_fault(failure.seeds, expected, guarded):
                print(f"{kind}: missed within {total.counts['programs']} programs", flush=True)
                return True
        judged_count = len(total.failures)
    print(f"FAILED: none of {options.count} programs needs the guards of kind {kind}", flush=True)
    return False


def natural(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number")
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default="build/bin/tnjs", help="the command that starts tnjs")
    parser.add_argument("--count", type=natural, default=10000, help="how many programs")
    parser.add_argument("--seed", type=natural, default=0, help="the first program's")
    parser.add_argument("-j", "--jobs", type=natural, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--jit", action="append", default=[], metavar="SETTING",
                        help="a further setting for the engine's --jit, such as no-PASS")
    parser.add_argument("--save", type=Path, default=Path("build/fuzz-jit"), metavar="FOLDER",
                        help="where failing programs go")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--guards", nargs="*", metavar="KIND",
                         help="show that leaving out each kind of guard makes a program fail")
    instead.add_argument("--reference", metavar="COMMAND",
                         help="compare the interpreter with another engine, messages aside")
    instead.add_argument("--print", action="store_true", help="print the program of --seed")
    parser.set_defaults(unguarded=None)
    options = parser.parse_args()
    if not options.count or not options.jobs:
        parser.error("--count and --jobs must be at least 1")
    return options


def main() -> int:
    options = parse_options()
    if options.print:
        print(write_script({options.seed: generate(options.seed)}, shows_messages=True), end="")
        return 0
    try:
        if options.guards is not None:
            kinds = options.guards or guard_kinds(options)
            return 0 if all([is_missed(options, kind) for kind in kinds]) else 1
        for mode in modes_for(options, 0):
            if trouble := run(mode, "").trouble:
                sys.exit(f"fuzz.py: cannot run {shlex.join(mode.command)}: {trouble}")
        return 0 if compare_tiers(options) else 1
    except OSError as error:
        sys.exit(f"fuzz.py: {error}")


if __name__ == "__main__":
    sys.exit(main())
