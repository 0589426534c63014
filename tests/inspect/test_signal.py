"""The signal that makes a running program report."""

import os
import signal
import subprocess
import sys
import time

from inspecting import (COMMAND, MIB, PATIENCE_SECONDS, SUBJECT, InspectionTest, environment,
                        needs_command)

UNMODIFIED = """
import os, sys
kept = bytes(50 << 20)
child = os.fork()
os.write(1, b"" if child else b"%d\\n" % os.getpid())
sys.stdin.read()
if child:
    os.wait()
"""


class Signal(InspectionTest):
    def start(self, *command, **options):
        """Returns it, with the number that it prints when it is ready. It ends with its input."""
        process = subprocess.Popen(command, cwd=self.folder, env=environment(**options),
                                   stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.addCleanup(process.kill)
        self.addCleanup(process.communicate, timeout=PATIENCE_SECONDS)
        return process, int(process.stdout.readline())

    def await_json(self, name):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                return self.json(name)
            except (FileNotFoundError, ValueError):
                self.assertLess(time.monotonic(), deadline, f"{name} has not been written")
                time.sleep(0.01)

    @needs_command
    def test_an_unmodified_program_and_its_child(self):
        process, child = self.start(COMMAND, "run", "--report-signal", "usr1", "--heap-profile",
                                    "p.pb", "--heap-report=r.json",
                                    sys.executable, "-c", UNMODIFIED)
        for pid, suffix in (process.pid, ""), (child, f".{child}"):
            os.kill(pid, signal.SIGUSR1)
            report = self.await_json(f"r{suffix}.json")
            self.assertEqual(report["pid"], pid)
            self.assertGreater(report["totals"][-1]["used"], 50 * MIB)
            self.assertIn(b"inuse_space", (self.folder / f"p{suffix}.pb").read_bytes())
        self.assertIsNone(process.poll())

    def test_each_signal_leaves_a_snapshot_of_a_waiting_heap(self):
        process, _ = self.start(SUBJECT, "waiting", report_signal="SIGUSR2", heap_snapshot="s.json",
                                heap_report="/dev/null")
        for name in "s.json", "s.1.json":
            process.send_signal(signal.SIGUSR2)
            self.assertIn("node", self.await_json(name)["strings"])
        process.stdin.close()
        process.stdin = None
        self.assertEqual(process.wait(PATIENCE_SECONDS), 0)
        self.assertEqual(self.files(), {"s.json", "s.1.json", "s.2.json"})
