"""The JIT's switches and reports."""

import re
from pathlib import Path

from shell import ShellTest

MANUAL = Path(__file__).resolve().parents[2] / "docs" / "jit.md"

# Line 2 has a hot function, which `grow` calls often enough to be compiled by itself.
HOT = """var scale = 1, box = new ArrayBuffer(8), bytes = new Uint8Array(box);
function add(a, b) { return (a + b) * scale * Math.abs(1) + bytes[0] + [].length + (bytes.x ?? 0) }
print(Array(1000).fill(2).reduce(add));
"""

# Each pass has work to do in it.
BUSY = """function point(x) { return {x, y: x / 2} }
function total(list, into) {
  let sum = 0;
  for (let i = 0; i < list.length; i++) {
    const p = point(list[i]);
    sum += p.x + p.y + list[i];
    into.last = i;
  }
  return sum;
}
let sum = 0;
for (let i = 0; i < 1000; i++) sum += total([1, 2, 3], {last: 0});
print(sum);
"""


class Reports(ShellTest):
    def trace(self, script, *flags):
        status, output, errors = self.tnjs(
            "--trace-jit", "--jit", "serial", *flags, self.write("a.js", script)
        )
        self.assertEqual((status, output), (0, "2000\n"), errors)
        return errors.splitlines()

    def test_what_is_compiled(self):
        (line,) = self.trace(HOT)
        self.assertRegex(line, r"^compiled add \(a\.js:2\): \d+ bytes, 0 inlined$")

    def test_a_loop_is_named_by_its_own_line(self):
        lines = self.trace(
            "var step = 1;\nfunction f(n) {\nwhile (n < 9000) n += step;\nreturn n }\n"
            "print(f(0) - 7000); step = 2"
        )
        self.assertRegex(lines[0], r"^compiled f \(a\.js:3\) from within: ")
        self.assertEqual(lines[-1], "invalidated f (a.js:3): a global has changed")

    def test_a_guard_that_fails_is_reported_once_and_in_the_end_discards(self):
        _, deoptimized, invalidated = self.trace(HOT + "Array(30).fill(0.5).reduce(add)")
        self.assertRegex(deoptimized, r"^deoptimized add \(a\.js:2\) at \d+: int$")
        self.assertEqual(invalidated, "invalidated add (a.js:2): its guards keep failing")

    def test_each_kind_of_assumption_is_named(self):
        for change, reason in {
            "scale = 2": "a global has changed",
            "Math.abs = Math.sign": "a constant property has changed",
            "Object.setPrototypeOf(Uint8Array.prototype, {})": "a prototype chain has changed",
            "$262.detachArrayBuffer(box)": "a buffer has been detached",
        }.items():
            lines = self.trace(HOT + change, "--test262")
            self.assertEqual(lines[1:], ["invalidated add (a.js:2): " + reason])

    def test_what_is_refused_still_runs(self):
        script = "const f = () => Math.max(%s2);" % ("1, " * 70)
        lines = self.trace(script + "print(Array(1000).fill().map(f).reduce((a, b) => a + b))")
        self.assertRegex(lines[0], r"^refused f \(a\.js:1\): too large")

    def test_no_jit_compiles_nothing(self):
        self.assertEqual(self.trace(HOT, "--no-jit"), [])
        self.assertEqual(self.trace(HOT, "--jit", "eager,off"), [])

    def test_the_perf_map_names_the_code_at_its_size(self):
        script = HOT + "const {readText} = await import('tnjs:system');" \
            "console.error(readText('/proc/self/stat').split(' ')[0])"
        compiled, pid = self.trace(script, "--perf-map", "--module")
        path = Path(f"/tmp/perf-{pid}.map")
        self.addCleanup(path.unlink)
        size = int(re.search(r"(\d+) bytes", compiled)[1])
        self.assertRegex(path.read_text(), rf"(?m)^[0-9a-f]+ {size:x} add \(.*a\.js:2\)$")


class Passes(ShellTest):
    def graphs(self, *flags):
        """The stages that are shown for `total`, each with its text."""
        output = self.output("--print-ir", "--jit", "verify", *flags, self.write("a.js", BUSY))
        self.assertTrue(output.endswith("\n15000\n"))
        shown = output.split("graph of total (a.js:2)\n")[1].split("graph of ")[0]
        return re.findall(r"(?m)^after (\S+):\n((?: .*\n)+)", shown)

    def test_each_pass_in_the_manual_does_something_and_can_be_left_out(self):
        passes = re.findall(r"(?m)^\| `([a-z-]+)` \| (?:worker|script's)", MANUAL.read_text())
        self.assertEqual(
            sorted(passes), sorted(re.search("passes: (.*)", self.tnjs("--jit=help")[2])[1].split())
        )
        whole = self.graphs()
        self.assertEqual({stage for stage, _ in whole}, {"building", *passes} - {"inlining"})
        for name in passes:
            with self.subTest(name):
                partial = self.graphs("--jit", "no-" + name)
                self.assertNotIn(name, dict(partial))
                self.assertNotEqual(partial[-1][1], whole[-1][1])

    def test_all_can_be_left_out_at_once(self):
        passes = re.search("passes: (.*)", self.tnjs("--jit=help")[2])[1].split()
        stages = self.graphs("--jit", ", ".join("no-" + name for name in passes))
        self.assertEqual([stage for stage, _ in stages], ["building", "conversion"])


class Words(ShellTest):
    def test_a_bad_word_is_named_and_nothing_runs(self):
        self.assert_fails(["--jit", "deopt=" + "0" * 32 + "13", "-e", ""], "is no option", 2)
        for word in "fast", "no-", "no-jit", "deopt=0", "deopt=2x", "deopt=99999999999":
            status, output, errors = self.tnjs("--jit", "trace," + word, "-e", "print(1)")
            self.assertEqual((status, output), (2, ""))
            self.assertIn(f"'{word}' is no option of the JIT\noptions: off eager", errors)
        self.assert_fails(["--jit"], "--jit needs a value", 2)
        self.assert_fails(["--jit", "eager," * 99, "-e", ""], "too many words", 2)

    def test_help_lists_them(self):
        self.assert_fails(["--jit", "help"], "options: off eager", 0)
