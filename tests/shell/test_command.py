"""The command line, files as people save them, reports, and output that cannot be written."""

import re
import signal
import subprocess
from pathlib import Path

from shell import PATIENCE_SECONDS, TNJS, ShellTest

MANUAL = Path(__file__).resolve().parents[2] / "docs" / "shell.md"


class CommandLine(ShellTest):
    def test_each_way_to_give_a_script_passes_on_its_arguments(self):
        script = "console.log(scriptArgs)"
        shown = "[ 'é b', '--help', '' ]\n"
        rest = ["é b", "--help", ""]
        self.assertEqual(self.output(self.write("a b.js", script), *rest), shown)
        self.assertEqual(self.output("--", self.write("-a.js", script), *rest), shown)
        self.assertEqual(self.output("-e", script, *rest), shown)
        self.assertEqual(self.output("--eval=" + script, "--", "-x"), "[ '-x' ]\n")
        self.assertEqual(self.output("-", *rest, stdin=script), shown)
        self.assertEqual(self.output(stdin=script), "[]\n")

    def test_an_empty_script_does_nothing(self):
        for arguments in [], ["-e", ""], [self.write("a.js", "")], [self.write("a.mjs", "")]:
            self.assertEqual(self.output(*arguments), "")

    def test_switches(self):
        self.assertEqual(self.output("--no-jit", "--value-cage", "-e", "print(1)"), "1\n")
        self.assert_fails(["--strict", "-e", "x = 1"], "ReferenceError")
        self.assertEqual(self.output("-c", "-e", "print(1)"), "")
        self.assertEqual(self.output("-c", "-m", "-e", "import './absent.mjs'"), "")
        self.assert_fails(["-c", "-e", "function f() { let a, a }"], "SyntaxError")
        first, second = self.write("1.js", "let a = 1"), self.write("2.js", "a *= 5")
        self.assertEqual(
            self.output("--include", first, "--include", second, "-e", "print(a)"), "5\n"
        )
        self.assertRegex(self.output("--version"), r"^tnjs \d+\.\d+\.\d+\n$")

    def test_every_file_is_checked(self):
        script, module = self.write("a.js", "with (a);"), self.write("b.mjs", "export {}")
        self.assertEqual(self.output("-c", module, script, module), "")
        self.assert_fails(["-c", script, self.write("c.js", "let a = ;"), module], "c.js:1:9")

    def test_a_module_that_is_run_as_a_script(self):
        for text in "import 'tnjs:system'", "export {}", "await 1", "import.meta":
            self.assert_fails([self.write("a.js", text)], "run it with --module")
        self.assertNotIn("--module", self.tnjs("-e", "{ export {} }")[2])

    def test_the_help_and_the_manual_have_the_same_options(self):
        rows = [line for line in MANUAL.read_text().splitlines() if line.startswith("| `-")]
        option = re.compile(r"--[a-z][a-z0-9-]*")
        self.assertEqual(
            set(option.findall(self.output("--help"))), set(option.findall("".join(rows)))
        )

    def test_amounts_as_people_type_them(self):
        script = "for (const n of [40, 80]) try { new ArrayBuffer(n << 20); print(n) } catch {}"
        for size in "64M", "64m", "64MB", "64 MiB", "65536k", "0.0625G", "67108864":
            self.assertEqual(self.output("--memory-limit", size, "-e", script), "40\n")
        for size in "64M ", "\t64 MB\r\n", "67108864 bytes":
            self.assertEqual(self.output("--memory-limit", size, "-e", script), "40\n")
        for seconds in "0.05", ".05s", "5e-2", "0.05 S ", "\t0.05\r":
            self.assert_fails(["--timeout", seconds, "-e", "for (;;);"], "timed out after 0.05 s")

    def test_a_bad_command_line_names_its_fault(self):
        self.assert_fails(["--fast"], "unknown option '--fast'", 2)
        self.assert_fails(["--memory-limit", "64", "-e", ""], "of 64 bytes is too little")
        self.assert_fails(["-e"], "-e needs a value", 2)
        self.assert_fails(["-e", "1", "-e", "2"], "only once", 2)
        for bad in "", "0", "-1", "1,5", "0x10", "nan", "inf", "1e30", "5 apples":
            self.assert_fails(["--memory-limit", bad], f"not '{bad}'", 2)
            self.assert_fails([f"--timeout={bad}"], f"not '{bad}'", 2)

    def test_a_file_that_cannot_be_read(self):
        self.assertEqual(
            self.tnjs("no.js"), (1, "", "Error: Cannot read 'no.js': No such file or directory\n")
        )
        self.assert_fails(["."], "Is a directory")
        self.assert_fails(["--memory-limit", "8M", "/dev/zero"], "larger than the memory limit")

    def test_each_stage_is_shown_for_inner_functions_too(self):
        script = "function f(a) { let b; return () => a + 1 } print(f(1)())"
        for stage, line in [
            ("tokens", r"\d+ +punctuator +=>"),
            ("ast", r"arrow\n +return\n +binary \+"),
            ("scopes", r"parameter a: slot 0\n +- let b: register"),
            ("bytecode", r"function @30\n(.*\n)+ +\d+ +add"),
        ]:
            output = self.output("--print-" + stage, "-e", script)
            self.assertRegex(output, line)
            self.assertTrue(output.endswith("\n2\n"))


class SavedFiles(ShellTest):
    SCRIPT = "#!/usr/bin/env tnjs\nprint(JSON.stringify(`é\n😀`));\n  null.x\n"

    def test_each_form_runs_and_fails_as_the_clean_one_does(self):
        for name in "a.js", "a.mjs":
            clean = self.tnjs(self.write(name, self.SCRIPT))
            self.assertEqual(clean[:2], (1, '"é\\n😀"\n'))
            self.assertIn(":4:8\n  null.x\n", clean[2])
            for end in "\n", "\r\n", "\r":
                text = self.SCRIPT.replace("\n", end)
                marked = [("\ufeff" + text).encode(c) for c in ("utf-8", "utf-16-le", "utf-16-be")]
                for contents in text, text.rstrip(), *marked:
                    self.assertEqual(self.tnjs(self.write(name, contents)), clean)

    def test_an_older_encoding_gets_a_warning(self):
        status, output, errors = self.tnjs(self.write("a.js", "\nprint('é')".encode("cp1252")))
        self.assertEqual((status, output), (0, "\ufffd\n"))
        self.assertIn("a.js:2: warning: byte 0xE9 is not UTF-8", errors)
        self.assertIn("a.js:4: warning", self.tnjs(self.write("a.js", b"\r\r\n\r//\xe9"))[2])

    def test_utf16_with_no_mark_is_refused(self):
        self.assert_fails([self.write("a.js", "print(1)".encode("utf-16-le"))], "SyntaxError")


class Reports(ShellTest):
    def test_an_uncaught_error(self):
        self.write("a.js", "print('before');\nfunction f(x) {\n  return x.y.z;\n}\n[{}].map(f);\n")
        self.assertEqual(
            self.tnjs("a.js"),
            (
                1,
                "before\n",
                "a.js:3:14\n"
                "  return x.y.z;\n"
                "             ^\n"
                "TypeError: Cannot read properties of undefined (reading 'z')\n"
                "    at f (a.js:3:14)\n"
                "    at map (native)\n"
                "    at a.js:5:6\n",
            ),
        )

    def test_a_syntax_error_runs_nothing(self):
        status, output, errors = self.tnjs(stdin="print(1);\nlet a = ;")
        self.assertEqual((status, output), (1, ""))
        self.assertTrue(errors.startswith("<stdin>:2:9\nlet a = ;\n        ^\nSyntaxError: "))

    def test_anything_may_be_thrown(self):
        for thrown, shown in [
            ("undefined", "Uncaught undefined"),
            ("Symbol('s')", "Uncaught Symbol(s)"),
            ("{toString: () => 'mine'}", "\nmine\n"),
            ("{toString() { throw 1 }}", "Uncaught { toString: [Function: toString] }"),
            ("new Error('a\\0b')", "Error: a\ufffdb\n    at "),
            ("new (class Late extends Error {})('x')", "\nLate: x\n"),
            ("new (class extends Error {})('x')", "\nError: x\n"),
            ("new Error('outer', {cause: new Error('inner')})", "[cause]: Error: inner"),
        ]:
            self.assert_fails(["-e", "throw " + thrown], shown)

    def test_an_error_that_is_made_by_hand_has_its_stack(self):
        for capture in "Error.captureStackTrace(this, Old)", "this.stack = new Error('late').stack":
            script = f"function Old() {{ this.message = 'late'; {capture} }}\n"
            script += "Old.prototype = Object.create(Error.prototype);\n"
            script += "(function f() { throw new Old })()"
            errors = self.tnjs("-e", script)[2]
            self.assertRegex(errors, r"Error: late\n(.*\n)?    at f \(<eval>:3:")
            self.assertNotIn("stack:", errors)

    def test_a_long_line_is_cut_around_the_caret(self):
        lines = self.tnjs(stdin="0;" * 5000 + "null.x;" + "0;" * 5000)[2].splitlines()
        self.assertLess(len(lines[1]), 250)
        self.assertEqual(lines[1][lines[2].index("^")], "x")

    def test_an_unhandled_rejection(self):
        self.assert_fails(["-e", "(async function f() { await 0; null.x })()"], "at f (<eval>:1:")
        self.assertEqual(
            self.tnjs("-e", "setTimeout(print, 0, 'late'); Promise.reject(3)"),
            (1, "", "Uncaught 3\n"),
        )
        handled = "const p = Promise.reject(3); queueMicrotask(() => p.catch(print))"
        self.assertEqual(self.output("-e", handled), "3\n")


class LostOutput(ShellTest):
    def run_into_closed_pipe(self, script, restore_signals):
        with subprocess.Popen(
            [TNJS, "--timeout", str(PATIENCE_SECONDS), "-e", script],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            restore_signals=restore_signals,
        ) as child:
            child.stdout.read(1)
            child.stdout.close()
            return child.stderr.read().decode(), child.wait()

    def test_a_closed_pipe_ends_the_script(self):
        for script in "for (;;) print(1)", "for (;;) print()", "for (;;) console.log(1)":
            self.assertEqual(self.run_into_closed_pipe(script, True), ("", -signal.SIGPIPE))
            self.assertEqual(
                self.run_into_closed_pipe(script, False),
                ("tnjs: cannot write the output: Broken pipe\n", 1),
            )

    def test_a_full_disk_is_a_failure(self):
        for arguments in ["-e", "print(1)"], ["-e", "print(1); setTimeout(() => {}, 1)"], ["-h"]:
            with open("/dev/full", "w") as full:
                done = subprocess.run([TNJS, *arguments], stdout=full, stderr=subprocess.PIPE)
            self.assertEqual(done.returncode, 1)
            self.assertIn(b"cannot write the output: No space left", done.stderr)
