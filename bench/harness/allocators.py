"""The contenders for malloc, and the proof that each is the one that answers."""

import os
from collections.abc import Mapping, Sequence

from .launch import launch
from .model import TENURE, BenchError, Job, Setup

GLIBC = "glibc"
PACKAGED = {
    GLIBC: "",
    "mimalloc2": "libmimalloc.so.2",
    "jemalloc": "libjemalloc.so.2",
    "tcmalloc": "libtcmalloc_minimal.so.4",
}


def under_each(
    setup: Setup, command: Sequence[str], environment: Mapping[str, str] | None = None
) -> dict[str, Job]:
    libraries: dict[str, str | os.PathLike[str]] = {
        TENURE: setup.build / "lib" / "libtenure-malloc.so",
        **PACKAGED,
        **setup.peer_libraries,
    }
    return {
        name: Job(command, environment or {}, os.fspath(library))
        for name, library in libraries.items()
    }


def prove(setup: Setup, library: str, wrapper: Sequence[str] = ()) -> None:
    """Fails unless `library`, or glibc if it is empty, serves malloc in a program under `wrapper`.

    The loader only warns of a library that it cannot preload, and says nothing of one that exports
    no malloc. Either would measure glibc under another name.
    """
    if " " in library or ":" in library:
        raise BenchError(f"LD_PRELOAD cannot hold a path with a space or a colon: {library}")
    probe = launch(setup, Job([*wrapper, setup.built("probe")], preload=library))
    expected = library or "libc.so.6"
    for definer in os.fsdecode(probe.output).strip().splitlines():
        if expected not in (definer, os.path.basename(definer)):
            raise BenchError(
                f"{expected} cannot be loaded or does not export the malloc family: "
                f"{definer} answered instead"
            )
    served_by_glibc = probe.figures["glibc_share"] > 0.5
    if library and served_by_glibc:
        raise BenchError(f"{library} passes malloc on to glibc")
    if not library and not served_by_glibc:
        raise BenchError("something other than glibc serves malloc with nothing preloaded")
