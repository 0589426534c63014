"""The test262 runner, on a small suite and an engine that does what each test's body says."""

import os

from tree import TreeTest

ENGINE = """#!/bin/bash
echo "$@" | sed 's|/[^ ]*/||g' >>"${0%/*}/calls"
flags=" $* "
has() { [[ $flags = *" $1 "* ]]; }
throw() { printf 'file.js:1\\n%s: message\\n' "$1" >&2; exit 1; }
eval "$(sed '1,/---\\*\\//d' "${!#}")"
"""


def negative(phase, error):
    return f"negative:\n  phase: {phase}\n  type: {error}\n"


class Runner(TreeTest):
    def setUp(self):
        super().setUp()
        self.write("engine", ENGINE).chmod(0o755)
        self.write("suite/harness/assert.js", "")
        self.known = self.write("known", "# A comment.\n")

    def add(self, name, front="", body=""):
        self.write(f"suite/test/language/{name}.js", f"/*---\n{front}\n---*/\n{body}\n")

    def run_suite(self, *arguments, paths=("language",)):
        options = ["--engine", "engine", "--known", "known", "-j", "1", *arguments, *paths]
        env = {**os.environ, "TEST262": str(self.tree / "suite")}
        return self.run_script("../tests/test262/run.py", *options, env=env)

    def calls(self):
        return (self.tree / "calls").read_text().splitlines()

    def test_modes_and_includes(self):
        self.add("a", "includes: [one.js, two.js]")
        self.add("b", "flags: [generated, onlyStrict]")
        self.add("c", "flags:\n  - noStrict\n  - async", "echo Test262:AsyncTestComplete")
        self.add("d", "flags: [module]\ninfo: |\n  flags: [raw]")
        self.add("e", "flags: [raw]")
        self.add("e_FIXTURE")
        self.assert_passes(self.run_suite())
        usual = "--include assert.js --include sta.js"
        self.assertEqual(self.calls(), [
            f"--test262 {usual} --include one.js --include two.js a.js",
            f"--test262 --strict {usual} --include one.js --include two.js a.js",
            f"--test262 --strict {usual} b.js",
            f"--test262 {usual} --include doneprintHandle.js c.js",
            f"--test262 --module {usual} d.js",
            "--test262 e.js",
        ])

    def test_scope(self):
        self.add("in", "features: [Symbol.iterator, set-methods]")
        self.add("inline", "features: [class, Temporal]", "throw Error")
        self.add("block", "features:\r\n  - class\r\n  - decorators\r", "throw Error")
        result = self.run_suite()
        self.assert_passes(result)
        self.assertIn("100.00% of 1 tests", result.stdout)
        self.assertIn("2 more are out of scope", result.stdout)

    def test_expected_errors(self):
        self.add("parse", negative("parse", "SyntaxError"), "throw SyntaxError")
        self.add("runtime", negative("runtime", "TypeError"), "throw TypeError")
        self.add("link", "flags: [module]\n" + negative("resolution", "SyntaxError"),
                 "has --check || throw SyntaxError")
        self.assert_passes(self.run_suite())

    def test_failures(self):
        done = "echo Test262:AsyncTestComplete"
        faults = {
            "strict": ("", "! has --strict || throw TypeError", "strict: TypeError: message"),
            "silent": ("flags: [async]", "", "sloppy: $DONE was not called"),
            "late": ("flags: [async]", f"{done}; echo Test262:AsyncTestFailure:x",
                     "sloppy: Test262:AsyncTestFailure:x"),
            "none": (negative("parse", "SyntaxError"), "",
                     "sloppy: expected SyntaxError, got no error"),
            "other": (negative("runtime", "Error"), "throw TypeError",
                      "sloppy: expected Error, got TypeError: message"),
            "early": (negative("runtime", "SyntaxError"), "throw SyntaxError",
                      "sloppy: expected the source to parse"),
            "linked": ("flags: [module]\n" + negative("parse", "SyntaxError"),
                       "has --check || throw SyntaxError", "module: expected the error while"),
        }
        for name, (front, body, _) in faults.items():
            self.add(name, front, body)
        lines = (f"FAILED language/{name}.js: {fault[2]}" for name, fault in faults.items())
        self.assert_fails(self.run_suite("-v"), *lines, "0 passed, 7 failed")

    def test_crashes_and_time_outs_are_never_excused(self):
        self.add("killed", "", "has --strict && kill -KILL $$; throw Error")
        self.add("checker", negative("runtime", "Error"), "echo LeakSanitizer >&2; throw Error")
        self.known.write_text("language/killed.js\nlanguage/checker.js\nlanguage/slow.js\n")
        self.assert_fails(self.run_suite(), "CRASHED language/killed.js", "2 crashed")
        self.add("slow", "", "exec sleep 60")
        result = self.run_suite("--timeout", "0.1", paths=["language/slow.js"])
        self.assert_fails(result, "TIMED OUT language/slow.js", "0 failed, 1 timed out")

    def test_known_failures_only_shrink(self):
        self.add("bad", "", "throw Error")
        self.add("good")
        self.known.write_text("# A comment.\nlanguage/bad.js\nlanguage/good.js\nannexB/other.js\n")
        self.assert_fails(self.run_suite(), "FIXED language/good.js")
        self.assert_passes(self.run_suite("--prune"))
        pruned = "# A comment.\nlanguage/bad.js\nannexB/other.js\n"
        self.assertEqual(self.known.read_text(), pruned)
        self.assert_passes(self.run_suite())
        self.add("new", "", "throw Error")
        self.assert_fails(self.run_suite("--prune", "--save", "saved"), "FAILED language/new.js")
        self.assertEqual(self.known.read_text(), pruned)
        self.assertEqual((self.tree / "saved").read_text(), "language/bad.js\nlanguage/new.js\n")

    def test_flags_and_environment(self):
        self.add("a", "", 'has --no-jit && [ "$STRESS" = a=b ]')
        self.assert_fails(self.run_suite())
        self.assert_passes(self.run_suite("--flags=--no-jit", "--env", "STRESS=a=b"))

    def test_bad_input(self):
        self.add("a")
        self.assert_fails(self.run_suite(paths=["langauge"]), "has no tests in langauge")
        self.assert_fails(self.run_suite("--engine", "absent"), "no engine at absent")
        self.shell("rm -r suite/harness")
        self.assert_fails(self.run_suite(), "set TEST262")
