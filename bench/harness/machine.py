"""Describes the hardware and the build that a result came from."""

import os
import platform
import re
from pathlib import Path


def find_in(path: Path | str, pattern: str) -> str:
    text = Path(path).read_text(errors="replace") if os.path.exists(path) else ""
    match = re.search(pattern, text, re.MULTILINE)
    return match[1] if match else "unknown"


def describe(build: Path) -> str:
    processor = find_in("/proc/cpuinfo", r"^model name\s*: (.+)")
    cores = len(os.sched_getaffinity(0))
    memory_gib = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    kernel = ".".join(platform.release().split(".")[:2])
    huge_pages = find_in("/sys/kernel/mm/transparent_hugepage/enabled", r"\[(\w+)\]")
    build_type = find_in(build / "CMakeCache.txt", r"^CMAKE_BUILD_TYPE:\w+=(.+)")
    return (
        f"{processor} ({platform.machine()}), {cores} cores, {memory_gib:.0f} GiB; {system}, "
        f"Linux {kernel}, huge pages `{huge_pages}`, {' '.join(platform.libc_ver())}; "
        f"{build_type} build"
    )
