"""The trace, and the files of the processes that a program starts."""

import json
import signal
from collections import Counter, defaultdict

from inspecting import COMMAND, SUBJECT, InspectionTest, needs_command


def nanoseconds(microseconds):
    return round(microseconds * 1000)


class Trace(InspectionTest):
    def events(self, path="trace.json"):
        first, *lines = self.text(path).splitlines()
        self.assertEqual(first, "[")
        events = [json.loads(line[:-1]) for line in lines]
        self.assertEqual(len({event["pid"] for event in events}), 1)
        return events

    def spans(self, path="trace.json"):
        self.assertEqual(self.events(path), self.json(path))
        return [event["name"] for event in self.json(path) if event.get("cat") == "program"]

    def assert_nested(self, events):
        threads = defaultdict(list)
        for event in events:
            if event["ph"] == "X":
                start = nanoseconds(event["ts"])
                threads[event["tid"]].append((start, start + nanoseconds(event["dur"])))
        for spans in threads.values():
            ends = []
            for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
                ends = [outer for outer in ends if outer > start]
                self.assertLessEqual(end, min(ends, default=end))
                ends.append(end)

    def test_events(self):
        stats = json.loads(self.play("cycles", trace="trace.json"))
        events = self.events()
        self.assertEqual(events, self.json("trace.json"))
        self.assert_nested(events)
        counts = Counter(event["name"] for event in events)
        self.assertEqual(counts["young collection"], stats["young"])
        self.assertEqual(counts["full collection"], stats["full"])
        self.assertLessEqual({"process_name", "build", "memory", "resident", "objects #1", "types",
                              "sites", "blocks", "end"}, counts.keys())

    @needs_command
    def test_a_killed_process_leaves_a_usable_file(self):
        result = self.execute(SUBJECT, "killed", trace="trace.json")
        self.assertEqual(result.returncode, -signal.SIGKILL)
        self.assertEqual(Counter(event["name"] for event in self.events())["young collection"], 50)
        result = self.execute(COMMAND, "report", "trace.json", "-o", "report.html")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("objects #1", self.text("report.html"))

    def test_children_write_their_own_files_in_the_first_folder(self):
        forked, started = self.play("children", trace="trace.json").split()
        self.assertEqual({path: self.spans(path) for path in self.files()},
                         {"trace.json": ["before", "after"], f"trace.{forked}.json": ["forked"],
                          f"trace.{started}.json": ["plain"]})

    def test_a_wrapper_hands_on_the_plain_name(self):
        self.play("wrapper", trace="trace.json")
        self.assertEqual({path: self.spans(path) for path in self.files()},
                         {"trace.json": ["plain"]})

    def test_the_process_id_in_a_path(self):
        forked, started = self.play("children", trace="%p-100%%.json").split()
        [parent] = self.files() - {f"{forked}-100%.json", f"{started}-100%.json"}
        self.assertEqual(parent, f"{self.events(parent)[0]['pid']}-100%.json")

    def test_a_program_that_takes_every_descriptor_keeps_its_files(self):
        self.play("taking_every_descriptor", trace="trace.json", gc_log="1", heap_report="1",
                  says=" *seconds.*\n")
        self.assertEqual(self.text("own.txt"), "x" * 598)
        self.assertEqual(self.spans(), ["before", "after"])
