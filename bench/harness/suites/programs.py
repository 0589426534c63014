"""Unmodified programs under each malloc. Their inputs are in bench/programs."""

from ..allocators import GLIBC, under_each
from ..launch import launch
from ..model import Setup, Workload
from ..report import Report
from ..results import Result
from .ratios import fastest_peer, mean_target, time_and_memory

COMMANDS = {
    "python": "python3 records.py",
    "lua": "lua5.4 trees.lua",
    "perl": "perl hashes.pl",
    "jq": "jq -n -f group.jq",
    "sqlite": "sqlite3 -bail -init rows.sql :memory: .quit",
    "z3": "z3 bits.smt2",
    "clang": "clang++ -std=c++17 -O1 -c stl.cpp -o -",
}
ENVIRONMENT = {"PYTHONMALLOC": "malloc", "PYTHONHASHSEED": "0", "PERL_HASH_SEED": "0"}


def workloads(setup: Setup) -> list[Workload]:
    return [
        Workload(name, under_each(setup, command.split(), ENVIRONMENT), launch)
        for name, command in COMMANDS.items()
    ]


def report(result: Result) -> Report:
    fastest = fastest_peer(result)
    remarks = [fastest] if "mimalloc3" in result.peers else [fastest, "mimalloc3 not run"]
    targets = [
        mean_target(result, "Programs: time ÷ the fastest peer", fastest, "seconds", remarks),
        mean_target(result, "Programs: peak RSS ÷ glibc", GLIBC, "peak_mib"),
    ]
    return time_and_memory(result, targets)
