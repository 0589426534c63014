"""The JavaScript engines, and the scripts that they are given."""

import re
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

from .launch import system_program
from .model import BENCH_FOLDER, TENURE, BenchError, Job, Setup

QUICKJS = "quickjs"
NODE = "node"
JITLESS = "jitless"
INTERPRETER = "interpreter"
SOURCES = BENCH_FOLDER / "js"


def folder(setup: Setup) -> Path:
    return Path(setup.built("js"))


def node(setup: Setup) -> str:
    return str(setup.peer_engines.get(NODE, NODE))


def under_each_engine(
    setup: Setup, script: Path, node_options: Iterable[str] = ()
) -> dict[str, Job]:
    """The tables are relative to the first peer, so QuickJS comes first."""
    given = sorted(setup.peer_engines.items(), key=lambda peer: peer[0] != QUICKJS)
    commands = {
        TENURE: [str(setup.build / "bin" / "tnjs")],
        **{name: [str(program)] for name, program in given if name != NODE},
        INTERPRETER: [str(setup.build / "bin" / "tnjs"), "--no-jit"],
        JITLESS: [node(setup), "--jitless", "--no-expose-wasm", *node_options],
        NODE: [node(setup), *node_options],
    }
    return {name: Job([*command, str(script)]) for name, command in commands.items()}


def version(program: str | Path, option: str, pattern: str) -> str:
    said = subprocess.run([program, option], capture_output=True, text=True, errors="replace")
    match = re.match(pattern, said.stdout)
    if not match:
        raise BenchError(f"{program} is another program than its name among the peers says")
    return match[0]


def notes(setup: Setup) -> list[str]:
    """Also proves that QuickJS and node, which the targets name, are what they are called."""
    found = [f"node {version(system_program(node(setup)), '--version', r'v[0-9.]+')}"]
    if QUICKJS in setup.peer_engines:
        found.insert(0, version(setup.peer_engines[QUICKJS], "--help", r"QuickJS.*"))
    return [f"The peers are {' and '.join(found)}."]


def install_packages(setup: Setup) -> Path:
    """Installs what js/package.json lists, unless that was done, and returns where it is."""
    manifest = (SOURCES / "package.json").read_bytes()
    installed = folder(setup) / "installed.json"
    if not installed.exists() or installed.read_bytes() != manifest:
        folder(setup).mkdir(exist_ok=True)
        shutil.copy(SOURCES / "package.json", folder(setup))
        options = ["--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund"]
        npm = subprocess.run(
            ["npm", "install", *options], cwd=folder(setup), capture_output=True, text=True
        )
        if npm.returncode != 0:
            raise BenchError(f"npm could not install the JavaScript workloads: {npm.stderr}")
        installed.write_bytes(manifest)
    return folder(setup) / "node_modules"


def write_bundle(path: Path, parts: Iterable[Path], head: str = "") -> None:
    """One script, since engines differ in how they load another."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(head.encode() + b"\n;\n".join(part.read_bytes() for part in parts))
