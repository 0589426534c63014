"""Debian's Redis, on the drop-in and on the jemalloc that it links, under one load."""

import re
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from ..launch import TIMEOUT_SECONDS, launch, system_program, tenure_variables
from ..model import TENURE, BenchError, Job, Outcome, Setup, Workload
from ..report import Panel, Report, Table, Target, number
from ..results import Result

SECONDS = 600
JEMALLOC = "jemalloc"
MEASURES = (
    ("time per command", "ns", "command_ns"),
    ("p99 of a batch", "µs", "p99_us"),
    ("final RSS", "MiB", "final_mib"),
    ("peak RSS", "MiB", "peak_mib"),
)


@dataclass(frozen=True)
class Server:
    process: "subprocess.Popen[str]"
    port: int

    def status_mib(self, field: str) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0]) / 1024

    def stop(self) -> str:
        """Returns its standard error."""
        self.process.terminate()
        return self.process.communicate()[1]


@contextmanager
def serving(*wrapper: str) -> Iterator[Server]:
    with socket.socket() as placeholder:
        placeholder.bind(("127.0.0.1", 0))
        port = placeholder.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        log.touch()
        options = ["--bind", "127.0.0.1", "--port", str(port), "--save", "", "--logfile", str(log)]
        # One program has both names. The package with the other name would start a service.
        program = Path(folder, "redis-server")
        program.symlink_to(system_program("redis-check-rdb"))
        command = [*wrapper, str(program), *options]
        with subprocess.Popen(
            command, cwd=folder, env=tenure_variables(), stderr=subprocess.PIPE, text=True
        ) as process:
            try:
                while "Ready to accept" not in log.read_text():
                    if process.poll() is not None:
                        raise BenchError(f"Redis did not start: {log.read_text()}")
                    time.sleep(0.05)
                yield Server(process, port)
            finally:
                process.kill()


def measure(setup: Setup, job: Job) -> Outcome:
    drop_in = (str(setup.build / "bin" / "tenure"), "run", "--stats", "--")
    with serving(*drop_in) as tenure, serving() as jemalloc:
        load = replace(job, command=[*job.command, str(tenure.port), str(jemalloc.port)])
        figures = launch(setup, load, SECONDS + TIMEOUT_SECONDS).figures
        for name, server in (TENURE, tenure), (JEMALLOC, jemalloc):
            for figure in "command_ns", "p99_us":
                figures[f"{name}_{figure}"] = figures.pop(f"{figure}_{server.port}")
            figures[f"{name}_final_mib"] = server.status_mib("VmRSS")
            figures[f"{name}_peak_mib"] = server.status_mib("VmHWM")
        stats = tenure.stop()
    live = re.search(r"^live +[\d,]+ +([\d,]+)$", stats, re.MULTILINE)
    figures["live_bytes"] = int(live[1].replace(",", "")) if live else 0
    if figures["live_bytes"] < figures["value_bytes"]:
        raise BenchError(f"Tenure does not hold Redis's values: {stats}")
    return Outcome(b"", figures)


def workloads(setup: Setup) -> list[Workload]:
    job = Job([setup.built("redis-load"), str(SECONDS)])
    return [Workload("redis", {TENURE: job}, measure, lambda runs: 1, expected_output=bytes)]


def report(result: Result) -> Report:
    def read(figure: str) -> float:
        return result.median("redis", TENURE, figure)

    targets, panels = [], []
    for title, unit, figure in MEASURES:
        values = {name: read(f"{name}_{figure}") for name in (TENURE, JEMALLOC)}
        panels.append(Panel(f"{title}, {unit}", values))
        if figure != "peak_mib":
            ratio = values[TENURE] / values[JEMALLOC]
            targets.append(Target(f"Redis: {title} ÷ jemalloc", ratio, 1))
    rows = [[panel.title, *map(number, panel.values.values())] for panel in panels]
    rows += [
        ["commands, in millions", *[number(read("commands") / 1e6)] * 2],
        ["values at the end, MiB", *[number(read("value_bytes") / 2**20)] * 2],
        ["live blocks by `--stats`, MiB", number(read("live_bytes") / 2**20), ""],
    ]
    return Report(targets, [Table(["Redis", TENURE, JEMALLOC], rows)], panels)
