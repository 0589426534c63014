"""Runs the scenarios of subjects/, each test in a folder of its own."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

SUBJECT = os.environ["SUBJECT"]
COMMAND = os.environ.get("COMMAND", "")  # a build with a sanitizer has none
PATIENCE_SECONDS = 120
KIB, MIB = 1 << 10, 1 << 20
NODE_BYTES = 32

needs_command = unittest.skipUnless(COMMAND, "there is no tenure command in this build")


def environment(**options: str) -> dict[str, str]:
    """Scenarios end with their heaps in use, which is no leak."""
    return {**os.environ, "ASAN_OPTIONS": "detect_leaks=0",
            **{f"TENURE_{name.upper()}": value for name, value in options.items()}}


class InspectionTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def execute(self, *command: str | bytes, **options: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(command, cwd=self.folder, env=environment(**options), text=True,
                              capture_output=True, timeout=PATIENCE_SECONDS)

    def play(self, *arguments: str | bytes, says: str = "", **options: str) -> str:
        """Returns a scenario's output. It must succeed, and its errors must match `says`."""
        result = self.execute(SUBJECT, *arguments, **options)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertRegex(result.stderr, rf"\A{says}\Z")
        return result.stdout

    def text(self, name: str) -> str:
        return (self.folder / name).read_text(encoding="utf-8")

    def json(self, name: str) -> Any:
        return json.loads(self.text(name))

    def files(self) -> set[str]:
        return {path.name for path in self.folder.iterdir()}
