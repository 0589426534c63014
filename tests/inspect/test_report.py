"""The heap report."""

import json
import re

from inspecting import KIB, MIB, NODE_BYTES, InspectionTest


def by(label, rows):
    return {row[label]: row for row in rows}


class ReportTest(InspectionTest):
    def assert_adds_up(self, report):
        *kinds, total = report["totals"]
        for column in "reserved", "committed", "resident", "used":
            self.assertEqual(total[column], sum(kind[column] for kind in kinds))
        for kind in kinds:
            self.assertLessEqual(kind["committed"], kind["reserved"], kind)
            self.assertLessEqual(kind["resident"], kind["reserved"], kind)


class KnownWorkload(ReportTest):
    def setUp(self):
        super().setUp()
        self.usage = json.loads(self.play("known_workload"))
        self.report = self.json("report.json")
        self.totals = by("kind", self.report["totals"])

    def test_totals_agree_with_the_budgets(self):
        self.assert_adds_up(self.report)
        for kind in self.report["totals"]:
            self.assertLessEqual(kind["used"], kind["committed"], kind)
        root = self.report["budgets"][0]
        self.assertEqual(root["held"], self.usage["held"])
        self.assertEqual(self.totals["cushion"]["committed"], self.usage["cushion"])
        # A budget pays for its records, and not for the rest of their slabs.
        paid = self.totals["total"]["committed"] - self.usage["cushion"]
        self.assertLessEqual(paid - self.totals["records"]["committed"], root["held"])
        self.assertLessEqual(root["held"], paid)
        budgets = by("name", self.report["budgets"])
        self.assertEqual(budgets["server"]["limit"], 1024 * MIB)
        self.assertEqual(budgets["request"]["depth"], budgets["server"]["depth"] + 1)

    def test_totals_agree_with_the_kernel(self):
        *parts, rss = self.report["process"]
        self.assertEqual(sum(part["resident"] for part in parts), rss["resident"])
        total = self.totals["total"]
        self.assertEqual(parts[0]["resident"], total["resident"])
        self.assertGreater(total["resident"], total["used"] - MIB)  # all of that was written

    def test_blocks_zones_and_code(self):
        classes = by("size", self.report["size_classes"])
        self.assertEqual({size: row["blocks"] for size, row in classes.items()},
                         {"48": 100000, "medium": 100, "large": 4})
        self.assertEqual(classes["48"]["used"], 100000 * 48)
        self.assertEqual(classes["48"]["committed"], self.totals["small blocks"]["committed"])
        self.assertAlmostEqual(classes["medium"]["used"], 100 * 20000, delta=100 * 16)
        self.assertAlmostEqual(classes["large"]["used"], 43 * MIB, delta=4 * 64 * KIB)
        [zone] = self.report["zones"]
        self.assertEqual((zone["name"], zone["used"]), ("parser", 10000 * 104))
        self.assertEqual(zone["used"] + zone["waste"], self.totals["zones"]["committed"])
        [code] = self.report["code_spaces"]
        self.assertEqual((code["name"], code["blocks"], code["used"]), ("jit", 10, 10 * KIB))
        self.assertEqual(code["committed"], self.totals["code"]["committed"])

    def test_generations(self):
        moving, still = (by("space", heap["spaces"]) for heap in self.report["collected_heaps"])
        self.assertEqual(moving["generation 1"]["used"], 3000 * NODE_BYTES)
        # What a thread has taken to allocate from counts as used.
        self.assertIn(moving["generation 0"]["used"] - 7000 * NODE_BYTES, range(64 * KIB))
        self.assertEqual(moving["generation 2"]["used"], 50000 * NODE_BYTES + 32)
        self.assertEqual(moving["large objects"]["used"], MIB + 8)
        self.assertEqual(moving["pinned objects"]["used"], 1008)
        self.assertEqual(still["generation 2"]["used"], 1000 * NODE_BYTES + 2001 * 8)
        self.assertEqual(still["generation 0"]["committed"], 0)
        held = by("name", self.report["budgets"])
        self.assertEqual(moving["total"]["committed"], held["objects"]["held"])
        self.assertEqual([(row["count"], row["bytes"])
                          for row in self.report["collected_heaps"][0]["besides"]],
                         [(1, NODE_BYTES), (0, 12345)])

    def test_segments_make_up_their_spaces_and_do_not_overlap(self):
        ranges = []
        for heap in self.report["collected_heaps"]:
            *spaces, records, total = heap["spaces"]
            for column, theirs in ("committed", "size"), ("used", "used"):
                self.assertEqual(sum(row[theirs] for row in heap["segments"]),
                                 sum(row[column] for row in spaces))
                self.assertEqual(sum(row[column] for row in [*spaces, records]), total[column])
            for row in heap["segments"]:
                ranges.append((int(row["start"], 16), int(row["end"], 16)))
                self.assertEqual(ranges[-1][1] - ranges[-1][0], row["size"])
        bounds = [bound for pair in sorted(ranges) for bound in pair]
        self.assertEqual(bounds, sorted(bounds))

    def test_live_objects_are_exact(self):
        moving, still = ([(row["type"], row["count"], row["bytes"]) for row in heap["types"]]
                         for heap in self.report["live_objects"])
        self.assertEqual(moving[:-1], [("node", 60000, 60000 * NODE_BYTES),
                                       ("text", 2, MIB + 1016), ("list", 1, 32)])
        self.assertEqual(still, [("node", 1000, 32000), ("list", 1, 16008), ("total", 1001, 48008)])

    def test_the_text_has_the_same_figures(self):
        text = self.text("report.txt")
        self.assertRegex(text, r"\Atenure: heap report of inspect_subject \(process \d+\)")
        for line in (r"100,000 +[\d,]+ +4,800,000 +[\d,]+  48", r"1,040,000 +[\d,]+  parser",
                     r"60,000 +1,920,000 +0  node", "==== Collected heap still #2",
                     r"0x\w+ +0x\w+ +[\d,]+ +1,048,584  large objects"):
            self.assertRegex(text, line + "\n")


class Hardships(ReportTest):
    def test_names_stay_text(self):
        self.play("named_things", b'"\\\n\x1b[0m%s\xff' + "é😀\x9b".encode(), trace="trace.json",
                  heap_snapshot="a.heapsnapshot", gc_log="gc.log")
        name = '"\\\n\x1b[0m%s\ufffdé😀\x9b'
        report = self.json("report.json")
        for table in "budgets", "zones", "code_spaces":
            self.assertIn(name, by("name", report[table]))
        self.assertEqual(report["collected_heaps"][0]["name"], name + " #1")
        self.assertEqual(report["live_objects"][0]["types"][0]["type"], name)
        self.assertIn(name, self.json("a.heapsnapshot")["strings"])
        self.assertEqual(by("name", self.json("trace.json"))[name]["args"], {"detail": name})
        for path in "report.txt", "retainers.txt", "gc.log":
            self.assertIn('"\\??[0m%s?é😀?', self.text(path))
            self.assertIsNone(re.search("[\x1b\x9b]", self.text(path)))

    def test_while_threads_make_and_destroy_heaps(self):
        for options in {}, {"trace": "trace.json", "profile_period": "16K"}:
            self.play("busy_threads", **options)
            for number in range(30):
                self.assert_adds_up(self.json(f"report{number}.json"))
        self.assertEqual(self.json("trace.json")[-1]["name"], "end")

    def test_a_heap_whose_thread_never_stops_is_left_out(self):
        self.play("thread_that_never_stops",
                  says='.*needs tn_gc_poll.*\ntenure: cannot inspect heap "objects": .*\n')
        self.assertEqual(len(self.json("report.json")["collected_heaps"]), 1)
