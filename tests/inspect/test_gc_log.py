"""The collection log."""

import json
from collections import Counter, namedtuple

from inspecting import KIB, InspectionTest

Line = namedtuple("Line", "seconds generation kind cause before after promoted pause heap")


class Log(InspectionTest):
    def lines(self):
        heading, *lines = self.text("gc.log").splitlines()
        self.assertEqual(heading.split()[:4], ["seconds", "gen", "kind", "cause"])
        kinds = float, int, str, str, int, int, int, float, str
        return [Line(*(kind(word) for kind, word in zip(kinds, line.split(maxsplit=8))))
                for line in lines]

    def test_sizes_and_causes_of_requests(self):
        self.play("requested_collections")
        first, *others = self.lines()
        self.assertAlmostEqual(first.before, 4096, delta=16)
        self.assertEqual(first[1:4] + first[5:7], (1, "young", "request", 1024, 0))
        self.assertEqual(first.heap, "objects #1")
        self.assertEqual([line[1:7] for line in others],
                         [(1, "young", "request", 1024, 1024, 1024),
                          (2, "full", "request", 1024, 0, 0), (2, "full", "inspection", 0, 0, 0)])

    def test_every_collection_and_cycle_has_its_line(self):
        stats = json.loads(self.play("cycles", gc_log="gc.log"))
        lines = self.lines()
        self.assertEqual(Counter(line.kind for line in lines),
                         {kind: stats[kind] for kind in ("young", "full", "cycle")})
        self.assertEqual(lines[0].cause, "allocation")
        self.assertEqual(lines[-1].after, stats["live"] // KIB)
        self.assertIn(stats["promoted"] // KIB - sum(line.promoted for line in lines),
                      range(len(lines)))  # each is rounded down
        cycles = [line for line in lines if line.kind == "cycle"]
        self.assertEqual({(line.generation, line.cause) for line in cycles}, {(2, "growth")})
        self.assertGreater(sum(line.before - line.after for line in cycles), 0)

    def test_a_cycle_that_a_full_collection_finishes_has_its_line(self):
        stats = json.loads(self.play("interrupted_cycle", gc_log="gc.log", threads="1"))
        self.assertEqual(stats["cycle"], 1)
        self.assertEqual([line.kind for line in self.lines()[-2:]], ["full", "cycle"])

    def test_other_causes(self):
        for scenario, cause, options in (("external_growth", "external", {}),
                                         ("meeting_the_limit", "limit", {}),
                                         ("plain", "stress", {"gc_stress": "1000"})):
            with self.subTest(cause):
                self.play(scenario, gc_log="gc.log", **options)
                self.assertIn(cause, {line.cause for line in self.lines()})

    def test_a_switch_writes_to_standard_error(self):
        self.play("plain", gc_log="on", says=r" *seconds.*\n(.* young request .*\n){50}")
