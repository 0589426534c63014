"""The suites. A new one needs a module, a line here, and its markers in docs/performance.md."""

from collections.abc import Callable
from dataclasses import dataclass

from .. import engines
from ..model import Setup, Workload
from ..report import Report
from ..results import Result
from . import (
    collector,
    collector_scale,
    collector_strain,
    footprint,
    inspection,
    js_programs,
    js_scaling,
    js_startup,
    managers,
    octane,
    pairs,
    patterns,
    programs,
    redis,
    snapshot,
    zone,
)


@dataclass(frozen=True)
class Suite:
    workloads: Callable[[Setup], list[Workload]]
    report: Callable[[Result], Report]
    # Sentences for the reader of the results, such as a peer's version.
    notes: Callable[[Setup], list[str]] = lambda setup: []
    # Whether every workload has a peer, as its report then assumes.
    needs_peers: bool = True
    # Makes the files that the jobs read.
    prepare: Callable[[Setup], None] = lambda setup: None


SUITES = {
    "programs": Suite(programs.workloads, programs.report),
    "patterns": Suite(patterns.workloads, patterns.report),
    "footprint": Suite(footprint.workloads, footprint.report),
    "redis": Suite(redis.workloads, redis.report, needs_peers=False),
    "zone": Suite(zone.workloads, zone.report),
    "pairs": Suite(pairs.workloads, pairs.report),
    "gc": Suite(collector.workloads, collector.report, managers.notes, needs_peers=False),
    "gc-strain": Suite(collector_strain.workloads, collector_strain.report, managers.notes),
    "gc-scale": Suite(collector_scale.workloads, collector_scale.report, needs_peers=False),
    "js-programs": Suite(
        js_programs.workloads, js_programs.report, engines.notes, prepare=js_programs.prepare
    ),
    "octane": Suite(octane.workloads, octane.report, engines.notes, prepare=octane.prepare),
    "js-startup": Suite(js_startup.workloads, js_startup.report, engines.notes),
    "js-scaling": Suite(
        js_scaling.workloads,
        js_scaling.report,
        engines.notes,
        needs_peers=False,
        prepare=js_scaling.prepare,
    ),
    "inspection": Suite(inspection.workloads, inspection.report, prepare=inspection.prepare),
    "snapshot": Suite(snapshot.workloads, snapshot.report, needs_peers=False),
}
