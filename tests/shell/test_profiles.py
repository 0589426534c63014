"""Allocation profiles, as pprof reads them, and traces."""

import json
import re
import subprocess

from shell import ShellTest

# Each call of these allocates the same, and they are small enough to be inlined.
SHARES = """\
function often(i) { return %(made)s }
function seldom(i) { return %(made)s }
function via(i) { return often(i) }
function work() {
  for (let i = 0; i < 150000; i++) {
    kept = via(i);
    kept = via(i);
    kept = via(i);
    kept = seldom(i);
  }
}
var kept;
work();
"""


class ProfileTest(ShellTest):
    def top(self, *options: str) -> dict[str, tuple[float, float]]:
        """Each row's own and cumulative percentages."""
        text = subprocess.run(["go", "tool", "pprof", "-top", "-nodefraction=0", *options, "p"],
                              cwd=self.folder, check=True, capture_output=True, text=True).stdout
        rows = re.findall(r"(?m)^ *\S+ +(\S+)% +\S+% +\S+ +(\S+)% +(.*)$", text.split("cum%")[1])
        return {name: (float(own), float(cumulative)) for own, cumulative, name in rows}

    def profile(self, code: str, *options: str) -> str:
        # Under a checker, buffers would be the system's blocks, which are not sampled.
        self.environment["TENURE_DEBUG_HEAP"] = "off"
        status, _, errors = self.tnjs("--heap-profile", "p", "--profile-period", "8K", *options,
                                      self.write("a.js", code))
        self.assertEqual(status, 0, errors)
        return errors

    def test_shares_with_and_without_inlining(self):
        for made in "{a: i, b: i, c: i, d: i, e: i, f: i}", "new Array(12)":
            for tier in "off", "serial":
                with self.subTest(made=made, tier=tier):
                    log = self.profile(SHARES % {"made": made}, "--jit", tier, "--trace-jit")
                    self.assertEqual(bool(re.search(r"compiled work.* 7 inlined", log)),
                                     tier != "off")
                    rows = self.top("-sample_index=alloc_space", "-focus=^work$",
                                    "-relative_percentages", "-lines")
                    for row, share in (("often a.js:1", 75), ("seldom a.js:2", 25),
                                       ("via a.js:3", 75),
                                       ("work a.js:6", 25), ("work a.js:9", 25)):
                        self.assertAlmostEqual(rows[row][1], share, delta=5, msg=row)

    def test_what_is_in_use_and_what_has_no_name(self):
        self.profile("""var kept = [];\r
            function waste() { return "x".repeat(4000).toUpperCase() }\r
            Array.from({length: 4000}).forEach(() => {\r
                waste();\r
                kept.push(new ArrayBuffer(20000));\r
            })""")
        rows = self.top("-sample_index=inuse_space", "-lines")
        self.assertGreater(rows["ArrayBuffer native"][0], 85)
        self.assertGreater(rows["(anonymous a.js:3) a.js:5"][1], 85)
        self.assertGreater(rows["(top level) a.js:3"][1], 85)
        self.assertLess(self.top("-sample_index=inuse_space").get("waste", (0, 0))[1], 1)
        self.assertGreater(self.top("-sample_index=alloc_space")["waste"][1], 10)

    def test_hostile_names_stay_text(self):
        self.profile("""const name = 'é%s"😀';
            ({[name]() { for (let i = 0; i < 9999; i++) this.a = Array(99) }})[name]()""")
        self.assertIn('é%s"😀', self.top("-sample_index=alloc_space"))

    def test_the_trace_has_long_compilations(self):
        body = "".join(f"if (a[{i % 8}] > {i}) sum += a[{i % 5}] * {i}; else sum--;"
                       for i in range(600))
        self.write("a.js", f"""\nfunction bïg(a) {{ let sum = 0; {body} return sum }}
            for (let i = 0; i < 50; i++) bïg([1, 2, 3, 4, 5, 6, 7, 8]);
            new RegExp('"' + Array.from({{length: 3000}}, (_, i) => "w" + i * 7919).join("|"))
                .test("a")""")
        self.output("--trace", "t", "--jit", "eager,serial", "a.js")
        lines = [line.strip("[],\n") for line in (self.folder / "t").read_text().splitlines()]
        events = [json.loads(line) for line in lines if line]
        spans = {(event["name"], event.get("args", {}).get("detail", "")[:20])
                 for event in events}
        self.assertLessEqual({("parse and compile", "(top level) (a.js:1)"),
                              ("build graph", "bïg (a.js:2)"), ("optimize", "bïg (a.js:2)"),
                              ("compile pattern", '"w0|w7919|w15838|w23')}, spans)
