"""The runner of the JavaScript tests, with an engine that takes each script for a shell's."""

from tree import TreeTest

ENGINE = """#!/bin/bash
echo "$* ${TENURE_GC_STRESS-},${TENURE_GC_STRESS_SLICES-},${TENURE_GC_VERIFY-}" >>"${0%/*}/calls"
eval "$(sed 's|//.*||' "${!#}")"
"""


class Runner(TreeTest):
    def run_scripts(self, *arguments):
        self.write("engine", ENGINE).chmod(0o755)
        return self.run_script("../tests/js/run_scripts.py", "--engine", "engine", *arguments)

    def test_modes_and_directives(self):
        self.write("area/a.js", "echo one // expect: one\r\necho; echo ' two'\n"
                   "// expect:\n// expect:  two\n")
        self.write("area/b.mjs", "// flags: -x --y\n// stress: 50\necho $TZ // expect: UTC\n")
        self.write("area/c.js", "// env: TZ=Asia/Tokyo\n// stress: 0\n"
                   "echo Error: $TZ >&2; exit 1 // expect error: r: Asia/Tokyo\n")
        self.write("area/fixtures/d.mjs", "exit 1")
        self.assert_passes(self.run_scripts("area"))
        self.assertEqual((self.tree / "calls").read_text().splitlines(), [
            "--no-jit a.js ,,", "--no-jit a.js 1,,1", "a.js ,1,1",
            "--jit eager a.js ,,", "--jit eager,deopt=13 a.js ,,", "--jit eager a.js 1,,1",
            "--no-jit -x --y b.mjs ,,", "--no-jit -x --y b.mjs 50,,1", "-x --y b.mjs ,1,1",
            "--jit eager -x --y b.mjs ,,", "--jit eager,deopt=13 -x --y b.mjs ,,",
            "--jit eager -x --y b.mjs 50,,1",
            "--no-jit c.js ,,", "--jit eager c.js ,,", "--jit eager,deopt=13 c.js ,,",
        ])

    def test_faults(self):
        faults = {
            "echo two // expect: one": "-one\n    +two",
            "echo one; echo // expect: one": " one\n    +\n",
            "echo one; echo why >&2; exit 1 // expect: one": "ended with status 1\n    why",
            "echo Error >&2 // expect error: Error": "ended with status 0",
            "echo Other >&2; exit 1 // expect error: Error": "the error report lacks: Error",
            "echo Error >&2; kill -KILL $$ // expect error: Error": "crashed: Killed",
            "echo 1$TENURE_GC_STRESS_SLICES // expect: 1": "FAILED (slices)",
            "true": "the script expects nothing",
            "true // stress: often": "a.js: cannot read",
        }
        for text, message in faults.items():
            with self.subTest(text):
                self.write("a.js", text)
                self.assert_fails(self.run_scripts("a.js"), message)

    def test_time_out(self):
        self.write("a.js", "exec sleep 60 // expect: never")
        self.assert_fails(self.run_scripts("--timeout", "0.1", "a.js"), "still running after 0.1 s")

    def test_no_scripts(self):
        self.assert_fails(self.run_scripts("absent"), "there are no scripts in absent")
