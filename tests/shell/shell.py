"""Runs the tnjs that TNJS names, in a folder made for each test."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

TNJS = os.path.abspath(os.environ["TNJS"])
PATIENCE_SECONDS = 60


class ShellTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()
        # By default, a sanitizer exits with the status of an uncaught error.
        self.environment = {**os.environ, "HOME": folder.name, "ASAN_OPTIONS": "abort_on_error=1"}

    def write(self, name: str, contents: str | bytes) -> str:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return name

    def tnjs(self, *arguments: str, stdin: str | bytes = "") -> tuple[int, str, str]:
        """The exit status, standard output and standard error."""
        done = subprocess.run(
            [TNJS, *arguments],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=self.folder,
            env=self.environment,
            timeout=PATIENCE_SECONDS,
        )
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    def output(self, *arguments: str, stdin: str | bytes = "") -> str:
        """Of a run that must succeed with no message."""
        status, output, errors = self.tnjs(*arguments, stdin=stdin)
        self.assertEqual((status, errors), (0, ""))
        return output

    def assert_fails(self, arguments: list[str], message: str, status: int = 1) -> None:
        found, _, errors = self.tnjs(*arguments)
        self.assertIn(message, errors)
        self.assertEqual(found, status)
