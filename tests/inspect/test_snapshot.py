"""Snapshots, as DevTools' own loader reads them."""

import json
import os
from collections import Counter
from pathlib import Path

from inspecting import InspectionTest

LOADER = [str(Path(__file__).with_name("load_snapshot.mjs").resolve()),
          os.environ["SNAPSHOT_LOADER"]]
FIELD_COUNT, ROOT_COUNT = 5, 6


class SnapshotTest(InspectionTest):
    def load(self, path="a.heapsnapshot"):
        result = self.execute("node", *LOADER, path)
        self.assertEqual(result.returncode, 0, result.stderr)
        return {node["name"]: node for node in json.loads(result.stdout)}

    def objects(self, path="a.heapsnapshot"):
        """Each one's name and id, straight from the file."""
        snapshot = self.json(path)
        nodes = snapshot["nodes"]
        self.assertEqual(len(nodes), snapshot["snapshot"]["node_count"] * FIELD_COUNT)
        self.assertEqual(len(snapshot["edges"]), snapshot["snapshot"]["edge_count"] * 3)
        ids = nodes[2::FIELD_COUNT]
        self.assertEqual(len(set(ids)), len(ids))
        names = [snapshot["strings"][name] for name in nodes[1::FIELD_COUNT]]
        return list(zip(names, ids))[ROOT_COUNT:]

    def counts(self, path="a.heapsnapshot"):
        return Counter(name for name, _ in self.objects(path))


def targets(node):
    return {target for _, _, target in node["edges"]}


class Graphs(SnapshotTest):
    def test_retained_sizes(self):
        self.play("diamond")
        nodes = self.load()
        self.assertEqual({name: (node["own"], node["retained"])
                          for name, node in nodes.items() if node["own"]},
                         {"Top": (24, 5072), "Left": (24, 24), "Right": (24, 4024),
                          "Shared": (1000, 1000), "Own": (4000, 4000), "Watcher": (24, 24),
                          "Finalized": (24, 24)})  # with the word that keeps its hash
        self.assertEqual(nodes["Right"]["edges"],
                         [["property", "left", "Shared"], ["property", "right", "Own"]])
        self.assertEqual(nodes["Watcher"]["edges"], [["weak", "a", "Own"]])
        self.assertEqual([targets(nodes[f"({kind})"])
                          for kind in ("registered roots", "handles", "finalizers", "stacks")],
                         [{"Top"}, {"Watcher"}, {"Finalized"}, set()])

    def test_every_kind_of_slot(self):
        self.play("layouts")
        nodes = self.load()
        self.assertNotIn("Dead", nodes)
        for name, edges in {
            "Map": [["element", "0", "Value"], ["weak", "0", "Key"]],
            "Traced": [["property", "+0", "Inside"], ["property", "(traced)", "Outside"]],
            "Values": [["property", "v", "Tagged"], ["property", "+16", "Tagged"],
                       ["element", "1", "Tagged"]],
            "Wide": [["property", "c", "Far"]],
        }.items():
            self.assertCountEqual(nodes[name]["edges"], edges)
        self.assertEqual(nodes["(registered roots)"]["retained"], nodes[""]["retained"])
        self.assertEqual(self.counts()["list"], 3)
        self.assertIn("Last", nodes)

    def test_threads_and_fibers_are_roots(self):
        self.play("stacks", says="(.*ASan.*swapcontext.*\n)?")
        self.assertEqual(targets(self.load()["(stacks)"]), {"OnThread", "OnFiber"})
        self.assertRegex(self.text("path.txt"), r"\n  \(stacks\)\n    OnThread at 0x\w+\n\Z")

    def test_an_empty_heap(self):
        self.play("asking_about_no_object", says="tenure: cannot say why .* no object of heap.*\n")
        self.assertEqual(self.load()[""]["retained"], 0)

    def test_more_names_than_the_table_holds(self):
        self.play("many_names")
        nodes = self.load()
        for value in range(1, 30000):
            self.assertEqual(nodes[f"{value:0100}"]["edges"],
                             [["context", f"{value:099}", f"{value - 1:0100}"]])


class Ids(SnapshotTest):
    def test_an_id_stays_with_its_object_and_dies_with_it(self):
        for kind in "moving", "pinned", "never_move":
            with self.subTest(kind):
                self.play("changing_heap", kind)
                pairs = {pair for number in range(6)
                         for pair in self.objects(f"{number}.heapsnapshot")}
                self.assertGreater(len(pairs), 25000)
                self.assertEqual(len(dict(pairs)), len(pairs))
                # Any two ids are the same once in 2^31, which here makes 0.15 such pairs.
                self.assertLess(len(pairs) - len({id for _, id in pairs}), 10)

    def test_ids_that_collide_are_told_apart_for_good(self):
        self.play("long_list", "250000", "a", "b")
        self.assertEqual(sorted(self.objects("a")), sorted(self.objects("b")))


class Occasions(SnapshotTest):
    def test_at_the_limit_once_and_then_at_the_end(self):
        count = int(self.play("meeting_the_limit", heap_snapshot="a.heapsnapshot"))
        self.assertEqual(self.files(), {"a.1.heapsnapshot", "a.heapsnapshot"})
        self.assertEqual(self.counts("a.1.heapsnapshot"), {"node": count})
        self.assertEqual(self.counts(), {"node": 10})

    def test_heaps_that_end_together_get_a_file_each(self):
        self.play("heaps_that_end_together", heap_snapshot="a.heapsnapshot")
        self.assertEqual([self.counts(path) for path in self.files()], [{"node": 10}] * 100)

    def test_roots_that_are_gone_are_left_out(self):
        for scenario in "destroyed_with_stale_roots", "exiting_with_stale_roots":
            with self.subTest(scenario):
                self.play(scenario, heap_snapshot=scenario)
                self.assertEqual(set(self.counts(scenario)) - {"Maybe"}, {"Kept"})

    def test_traced_roots_in_a_frame_that_has_ended_are_not_read(self):
        self.play("exiting_with_traced_roots_in_a_frame", heap_snapshot="a.heapsnapshot",
                  says='tenure: cannot inspect heap "objects": '
                       'it traces roots on a stack frame .*\n')
        self.assertEqual(self.files(), set())
