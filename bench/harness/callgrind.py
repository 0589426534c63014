"""Counts the instructions of one turn of a loop."""

import re
import tempfile
from dataclasses import replace
from pathlib import Path

from .allocators import prove
from .launch import launch
from .model import BenchError, Job, Outcome, Setup

TURNS = 200_000


def count_per_turn(setup: Setup, job: Job) -> Outcome:
    """`job` takes its number of turns last. The difference of two counts leaves out start-up."""
    with tempfile.TemporaryDirectory() as folder:
        profile = Path(folder, "profile")
        callgrind = [
            "valgrind",
            "--tool=callgrind",
            "--soname-synonyms=somalloc=nouserintercepts",
            f"--callgrind-out-file={profile}",
        ]
        prove(setup, job.preload, callgrind)
        counts = []
        output = b""
        for turns in (TURNS, 2 * TURNS):
            command = [*callgrind, *job.command, str(turns)]
            output += launch(setup, replace(job, command=command)).output
            total = re.search(rb"^totals: (\d+)", profile.read_bytes(), re.MULTILINE)
            if total is None:
                raise BenchError("callgrind wrote no total")
            counts.append(int(total[1]))
    return Outcome(output, {"instructions": (counts[1] - counts[0]) / TURNS})
