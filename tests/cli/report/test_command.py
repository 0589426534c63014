"""What `tenure report` reads, keeps, refuses and writes."""

import gzip
import json
import random
import re
import resource
import subprocess

from reporting import TENURE, ReportTest
from traces import (MIB, as_text, blocks, event, generations, leaking_program, memory, pause,
                    process, resident, span, types)

EVENTS = list(leaking_program(100))
TRACE = as_text(EVENTS)


def data_of(page):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])


class Reading(ReportTest):
    def test_every_way_to_save_a_trace_gives_the_same_page(self):
        events = json.loads(TRACE)
        forms = {
            "byte order mark and CRLF": "\ufeff" + TRACE.replace("\n", "\r\n"),
            "blank lines": "\n \n" + TRACE.replace("\n", "\n\n\t"),
            "indented and sorted": json.dumps(events, indent=2, sort_keys=True),
            "one line": json.dumps(events, separators=(",", ":")),
            "a last comma": TRACE.replace("}]\n", "},\n]"),
            "numbers in quotes": json.dumps(json.loads(TRACE, parse_int=str, parse_float=str)),
            "wrapped": json.dumps({"traceEvents": events}),
            "wrapped among others": json.dumps(
                {"v": 1, "ok": True, "more": {"traceEvents": []}, "traceEvents": events, "z": "ms"},
                indent="\t"),
        }
        page = self.page(TRACE)
        self.assertEqual(data_of(page)["eventCount"], len(events))
        for name, text in forms.items():
            with self.subTest(name):
                self.assertEqual(self.page(text), page)

    def test_a_trace_cut_anywhere_is_reported_up_to_there(self):
        whole = as_text([process(), pause(1.5, 2, cause='é"\0')]).encode()
        start = whole.index(b"},\n") + 1
        end = whole.rindex(b"},\n") + 1
        for length in range(start, end + 3):
            for ending in b"", b"\r\n":
                data = data_of(self.page(whole[:length] + ending, r"\A.*truncated.*\n\Z"))
                self.assertEqual(data["pauses"]["count"], length >= end, length)
                self.assertIn("truncated", data["notes"][0])

    def test_damage_costs_only_its_own_event(self):
        events = [pause(time, 5, cause=f"cause {time}") for time in range(5)]
        for text in as_text(events), json.dumps(events, indent=2):
            for damage in b"\xff", b'"', b"\0":
                broken = text.encode().replace(b"cause 2", damage)
                data = data_of(self.page(broken, r"left out: 1\.\n.*on line \d+: "))
                self.assertEqual((data["pauses"]["count"], len(data["notes"])), (4, 1))

    def test_a_second_trace_in_the_file_is_noted(self):
        self.page(TRACE + TRACE, "after the end")

    def test_unknown_events_are_ignored(self):
        unknown = [event("new", phase, 5, {"RSS": 1}, dur=1) for phase in "BCEIMX?"]
        data = data_of(self.page(as_text(EVENTS + unknown + [pause(5, 1, "new"), 3, None, []])))
        expected = data_of(self.page(TRACE))
        self.assertEqual(data, {**expected, "eventCount": expected["eventCount"] + 8})

    def test_what_is_no_trace_is_refused_and_the_output_stays(self):
        (self.folder / "folder").mkdir()
        cases = {"missing": "No such file", "folder": "Is a directory"}
        for number, (content, cause) in enumerate([
            ("", "empty"),
            ("\ufeff \r\n", "empty"),
            (gzip.compress(TRACE.encode()), "compressed"),
            (TRACE.encode("utf-16"), "not UTF-8"),
            (b"\x7fELF\0\0", "binary"),
            ("hello", "does not start with a JSON array"),
            ("[section]\nkey = 1\n", "line 1: invalid token"),
            ("[]", "no trace events"),
            ('[1, {"name": "a"}]', "no trace events"),
            ("[" + "0," * 5000, "no trace events"),
            ("[" * 100_000, "depth"),
            ('[\n{"name":"proc', "ends before its first event"),
            ('{"name": "package", "version": 1}', 'no "traceEvents" array'),
            ('{"traceEvents": 3}', 'no "traceEvents" array'),
            ('{"snapshot": {"meta": {}}, "nodes": [1, 2', "heap snapshot"),
            ('["' + "a" * 17 * MIB, "more than 16 MiB"),
        ]):
            cases[self.write(f"file{number}", content).name] = cause
        output = self.write("page.html", "precious")
        for name, cause in cases.items():
            with self.subTest(cause):
                status, _, errors = self.report(name, "-o", output)
                self.assertEqual(status, 125)
                self.assertRegex(errors, rf"\Atenure: .*'{name}'.*{cause}.*\n\Z")
                self.assertEqual(output.read_text(), "precious")


class Keeping(ReportTest):
    def test_a_long_trace_gives_a_small_page_with_its_extremes(self):
        chance = random.Random(9)
        steps = 30_000
        durations = [chance.randrange(50, 2000) for _ in range(steps)]
        durations[12_345] = 77_000
        events = []
        for step, duration in enumerate(durations):
            time = step * 1000 + chance.randrange(3000)
            events += [
                pause(time, duration),
                span(time, duration, f"name {step}", ""),
                memory(time, heap=chance.randrange(50, 90) * MIB, code=int(step == 777)),
                resident(time, {4321: 900 * MIB, 9876: MIB}.get(step, 100 * MIB + step)),
                blocks(time, "s" * (9 if step == 555 else 3), "9" * 9),
            ]
        page = self.page(as_text(events))
        self.assertLess(len(page), 500_000)
        data = data_of(page)

        def column(series, index):
            return [row[index] for row in series["rows"]]

        times = column(data["resident"], 0)
        self.assertEqual(times, sorted(times))
        self.assertLess(max(b - a for a, b in zip(times, times[1:])), data["end"] / 300)
        self.assertLessEqual({900 * MIB, MIB}, set(column(data["resident"], 1)))
        self.assertIn(1, column(data["memory"], 5))
        self.assertIn(9 * 65536, column(data["blocks"], 1))
        self.assertIn(77_000_000, column(data["lanes"][-1], 1))
        self.assertEqual(sum(lane["count"] for lane in data["lanes"]), steps)

        pauses = data["pauses"]
        ranked = sorted(1000 * duration for duration in durations)
        self.assertIn(77_000_000, column(pauses["kinds"][0], 1))
        self.assertEqual([pauses[key] for key in ("count", "total", "median", "p99")],
                         [steps, sum(ranked), ranked[14_999], ranked[29_699]])
        self.assertEqual([row[1] for _, row in pauses["worst"]], ranked[:-11:-1])
        self.assertEqual(sum(row[2] for row in pauses["histogram"]), steps)
        for start, end, young, _, _ in pauses["histogram"]:
            self.assertEqual(young, sum(start <= each < end for each in ranked))

    def test_generations_are_summed_over_the_heaps_that_are_alive(self):
        events = [generations(1, "a", 1, 2, 3), generations(3, "b", 10, 20, 30),
                  generations(2, "a", 0, 0, 0), generations(4, "c", 5, 0, 0)]
        data = data_of(self.page(as_text(events)))
        self.assertEqual(data["generations"]["rows"], [
            [1000, 1, 2, 3], [3000, 11, 22, 33], [3000, 10, 20, 30], [4000, 15, 20, 30]])
        self.assertEqual(data["mostHeaps"], 2)

    def test_the_largest_of_thousands_of_heaps_keep_their_last_types(self):
        sizes = random.Random(2).sample(range(1, 3001), 3000)
        events = [types(1, f"heap {size}", {"Early": size}) for size in sizes]
        data = data_of(self.page(as_text(events + [types(2, "heap 3000", {"Late": 3000})])))
        kept = {heap["bytes"]: heap["types"][0]["name"] for heap in data["types"]}
        self.assertEqual(kept, {**dict.fromkeys(range(2969, 3000), "Early"), 3000: "Late"})
        self.assertTrue(data["hasMoreHeaps"])


class Writing(ReportTest):
    def setUp(self):
        super().setUp()
        self.expected = self.page(TRACE)

    def assert_fails(self, arguments, cause, **options):
        status, _, errors = self.report(*arguments, **options)
        self.assertEqual(status, 125)
        self.assertIn(cause, errors)

    def test_each_way_to_name_the_page(self):
        for arguments in (["trace.json", "-o", "a b"], ["--output", "a b", "--", "trace.json"],
                          ["--output=a b", "-"]):
            page = self.write("a b", "old")
            self.assertEqual(self.report(*arguments, input=TRACE.encode()), (0, "", ""))
            self.assertEqual(page.read_text(), self.expected)

    def test_without_a_name_the_page_goes_beside_the_trace(self):
        (self.folder / "v1.x").mkdir()
        for trace, page in [("trace.json", "trace.html"), ("trace.json", "trace.html"),
                            ("v1.x/t", "v1.x/t.html"), ("t.123", "t.123.html")]:
            self.write(trace, TRACE)
            self.assertEqual(self.report(trace), (0, "", f"tenure: wrote '{page}'\n"))
            self.assertEqual((self.folder / page).read_text(), self.expected)
        self.assertIn("wrote 'report.html'", self.report("-", input=TRACE.encode())[2])

    def test_without_a_name_only_a_report_is_replaced(self):
        page = self.write("trace.html", "precious")
        self.assert_fails(["trace.json"], "'trace.html' exists and is not a report")
        self.assertEqual(page.read_text(), "precious")

    def test_the_trace_is_never_the_output(self):
        trace = self.folder / "trace.json"
        (self.folder / "soft").symlink_to(trace)
        (self.folder / "hard").hardlink_to(trace)
        for name in "trace.json", "./trace.json", "soft", "hard":
            self.assert_fails([trace, "-o", name], "it is the trace itself")
        self.assertEqual(trace.read_text(), TRACE)

    def test_a_link_and_a_mode_survive(self):
        page = self.write("page.html", "old")
        page.chmod(0o640)
        (self.folder / "link").symlink_to(page)
        self.assertEqual(self.report("trace.json", "-o", "link")[0], 0)
        self.assertEqual((page.read_text(), page.stat().st_mode & 0o777), (self.expected, 0o640))

    def test_a_failed_write_is_reported_and_loses_nothing(self):
        self.assert_fails(["trace.json", "-o", "absent/page.html"], "No such file")
        self.assert_fails(["trace.json", "-o", "."], "Is a directory")
        with open("/dev/full", "w") as full:
            done = subprocess.run([TENURE, "report", "trace.json", "-o", "-"], cwd=self.folder,
                                  stdout=full, stderr=subprocess.PIPE)
        self.assertEqual(done.returncode, 125)
        self.assertIn(b"No space left", done.stderr)

        page = self.write("page.html", "precious")
        self.assert_fails(["trace.json", "-o", page], "File too large",
                          preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)))
        self.assertEqual(page.read_text(), "precious")
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"trace.json", page.name})

    def test_bad_arguments(self):
        self.assert_fails([], "no trace")
        self.assert_fails(["trace.json", "page.html"], "-o names the page")
        self.assert_fails(["trace.json", "-o"], "-o needs")
        self.assert_fails(["trace.json", "--open"], "unknown option '--open'")
        self.assertIn("tenure report TRACE", self.report("--help")[1])
