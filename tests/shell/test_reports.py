"""The options that write reports: their values, each way out, and the signal."""

import json
import os
import pty
import signal
import subprocess
import time

from shell import PATIENCE_SECONDS, TNJS, ShellTest
from snapshot import Snapshot

FILES = {"heap-report": "r.json", "gc-log": "log", "heap-snapshot": "s",
         "heap-profile": "p", "trace": "t"}
KEEP = "globalThis.kept = new class Kept {};"
SYSTEM = "import * as system from 'tnjs:system';"

# Checks all that it has built, as it goes.
CHURN = """
    class Cell {
        constructor(n, next) { this.n = n; this.text = "n" + n; this.get = () => n;
                               this.next = next }
    }
    for (let round = 0; ; round++) {
        let list = null, map = new Map, table = {};
        for (let i = 0; i < 300; i++) map.set("k" + i, table["p" + i] = list = new Cell(i, list));
        for (; list; list = list.next)
            if (list.text != "n" + list.get() ||
                map.get("k" + list.n) != table["p" + list.n]) throw "damaged";
        if (round % 20 == 0)
            JSON.parse(JSON.stringify(eval(`({a: /x${round}/.exec("x" + ${round})})`)));
    }"""


class ReportTest(ShellTest):
    def test_each_way_out_writes_each_file(self):
        ways = [(0, ["-e", KEEP], ""), (1, ["-e", KEEP + "throw 1"], ""), (0, ["-i"], KEEP),
                (3, ["-m", "-e", SYSTEM + KEEP + "system.exit(3)"], ""),
                (1, ["--timeout", "1", "-e", KEEP + "for (;;);"], "")]
        for uses_flags in True, False:
            flags = [f"--{flag}={name}" for flag, name in FILES.items()] + ["--why-alive=Kept"]
            if not uses_flags:
                for flag in flags:
                    name, value = flag[2:].split("=")
                    self.environment["TENURE_" + name.upper().replace("-", "_")] = value
            for status, arguments, typed in ways:
                with self.subTest(arguments=arguments, uses_flags=uses_flags):
                    found, _, errors = self.tnjs(*(flags if uses_flags else []), *arguments,
                                                 stdin=typed)
                    self.assertEqual(found, status)
                    self.assertIn(".kept -> Kept", errors)
                    self.assertEqual(len(Snapshot(self.folder / "s").named("Kept")), 1)
                    self.assertIn("JavaScript",
                                  str(json.loads((self.folder / "r.json").read_text())))
                    for name in FILES.values():
                        self.assertGreater((self.folder / name).stat().st_size, 0)
                        (self.folder / name).unlink()

    def test_switches_take_no_following_word(self):
        self.write("a.js", "print(1)")
        status, output, errors = self.tnjs("--gc-log", "--heap-report", "a.js")
        self.assertEqual((status, output), (0, "1\n"))
        self.assertIn("(shape)", errors)
        self.assertEqual(self.output("--heap-report", "--no-heap-report", "a.js"), "1\n")

    def test_bad_values(self):
        for arguments in (["--profile-period", "much"], ["--profile-period=0"],
                          ["--report-signal", "NONE"]):
            self.assert_fails([*arguments, "-e", ""], "cannot take", 2)
        for arguments in ["--trace"], ["--heap-snapshot="]:
            self.assert_fails(arguments, "needs a value", 2)

    def test_a_forgotten_value_takes_neither_the_script_nor_an_option(self):
        for flag in "--trace", "--heap-snapshot", "--heap-profile":
            for script in "a.js", "a.mjs":
                self.write(script, "print(1)")
                self.assert_fails([flag, script], f"{flag} needs a value before '{script}'", 2)
                self.assertEqual((self.folder / script).read_text(), "print(1)")
            self.assert_fails([flag, "--no-jit", "a.js"], "needs a value before '--no-jit'", 2)
        self.assertEqual(self.output("--trace=-t.js", "a.js"), "1\n")
        self.assertTrue((self.folder / "-t.js").exists())

    def start(self, *arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE):
        process = subprocess.Popen(
            [TNJS, "--report-signal", "USR1", "--heap-report=r", "--heap-snapshot", "s",
             *arguments],
            cwd=self.folder, env=self.environment, stdin=stdin, stdout=stdout)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def wait_until(self, process, is_done):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_done():
            self.assertIsNone(process.poll())
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.005)

    def ask(self, process) -> Snapshot:
        process.send_signal(signal.SIGUSR1)
        self.wait_until(process, lambda: any(path.read_bytes().endswith(b'"]}\n')
                                             for path in self.folder.glob("s*")))
        (path,) = self.folder.glob("s*")
        taken = Snapshot(path)
        path.unlink()
        return taken

    def start_module(self, code, *options):
        (self.folder / "ready").unlink(missing_ok=True)
        process = self.start(*options, "-m", "-e",
                             SYSTEM + KEEP + "system.writeFile('ready', '');" + code)
        self.wait_until(process, (self.folder / "ready").exists)
        return process

    def test_the_signal_is_answered_in_a_wait(self):
        for wait in "setTimeout(print, 1e8)", "system.readLine()", "system.readInput()":
            with self.subTest(wait=wait):
                process = self.start_module(wait)
                for _ in range(2):
                    self.assertEqual(len(self.ask(process).named("Kept")), 1)
                self.assertIsNone(process.poll())
                process.kill()

    def test_the_signal_leaves_the_prompts_entry_alone(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        process = self.start("-i", "-e", KEEP, stdin=theirs, stdout=theirs)
        os.set_blocking(ours, False)
        shown = bytearray()

        def has_shown(text):
            try:
                shown.extend(os.read(ours, 4096))
            except BlockingIOError:
                pass
            return text in shown

        self.wait_until(process, lambda: has_shown(b"> "))
        os.write(ours, b"1234 + (\n")
        self.wait_until(process, lambda: has_shown(b"... "))
        self.assertEqual(len(self.ask(process).named("Kept")), 1)
        os.write(ours, b"4321)\n")
        self.wait_until(process, lambda: has_shown(b"5555"))

    def test_a_busy_script_survives_the_signal_at_any_moment(self):
        for tier in "off", "eager":
            process = self.start_module(CHURN, "--jit", tier, "--heap-profile", "p",
                                        "--profile-period", "4K")
            for _ in range(30):
                self.assertEqual(len(self.ask(process).named("Kept")), 1)
            self.assertIsNone(process.poll())
            process.kill()
