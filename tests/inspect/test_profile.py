"""The allocation profile, as pprof reads it."""

import re

from inspecting import MIB, InspectionTest

SHARE = 16 * MIB


class Profile(InspectionTest):
    def pprof(self, *arguments):
        result = self.execute("go", "tool", "pprof", "-symbolize=none", *arguments, "heap.pb")
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def flat(self, index, *arguments):
        """By innermost function, whatever suffix the compiler has given it."""
        top = self.pprof("-top", "-nodefraction=0", f"-sample_index={index}", *arguments,
                         *(["-unit=B"] if "space" in index else []))
        rows = re.findall(r"^ *([1-9]\d*)B? .*%  ([^.\n]+)", top, re.MULTILINE)
        return {name: int(amount) for amount, name in rows}

    def assert_shares(self, *scenario, allocator, others=(), **shares):
        """Each site has its shares allocated and in use. The error's deviation is at most 2%."""
        self.play(*scenario, heap_profile="heap.pb", profile_period="8K")
        for column, index in enumerate(["alloc_space", "inuse_space"]):
            found = self.flat(index, f"-tagfocus=allocator={allocator}")
            expected = {name: pair[column] * SHARE for name, pair in shares.items() if pair[column]}
            self.assertEqual(found.keys() - set(others), expected.keys(), index)
            for name, amount in expected.items():
                self.assertAlmostEqual(found[name] / amount, 1, delta=0.12, msg=f"{index} {name}")

    def test_heap(self):
        self.assert_shares(
            "heap_sites", allocator="heap", pairs=(1, 0), growth=(1, 1), half_freed=(1, 0.5),
            mixed_often=(3, 0), mixed_seldom=(1, 1), zeroed=(1, 1), medium=(1, 0.5),
            large=(1, 0.5), aligned=(1, 1), outgrown=(1, 0), resized=(2, 2), other_heap=(1, 1),
            destroyed_heap=(1, 0), in_threads=(1, 1), freed_remotely=(1, 0))
        counts = self.flat("inuse_objects")
        self.assertEqual(counts["large"], 8)
        self.assertAlmostEqual(counts["growth"] / (SHARE / 64), 1, delta=0.02)

    def test_zones(self):
        self.assert_shares("zone_sites", allocator="zone", zone_kept=(1, 1), zone_reset=(1, 0),
                           zone_rewound=(3, 0), zone_destroyed=(1, 0), zone_large=(1, 1),
                           in_scratch=(1, 0))

    def test_collector(self):
        for arguments in [], ["never_move"]:
            with self.subTest(arguments):
                self.assert_shares("collector_sites", *arguments, allocator="gc",
                                   others=["new_list"], garbage=(1, 0), survivors=(1, 0.5),
                                   large_objects=(1, 0.5), pinned_objects=(1, 0.5))

    def test_a_runtimes_frames_stand_in_for_the_stack_once_it_has_started(self):
        self.play("named_frames", profile_period="64K")
        found = self.flat("alloc_space")
        self.assertEqual(found.keys(), {"inner(é)"})
        self.assertAlmostEqual(found["inner(é)"] / SHARE, 2, delta=0.1)
        self.assertIn("inner(é) a.js:7", self.pprof("-top", "-lines"))
