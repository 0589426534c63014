"""Runs `tenure report` in a folder of its own."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

TENURE = os.path.abspath(os.environ["TENURE"])
PATIENCE_SECONDS = 120


class ReportTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def report(self, *arguments: str | Path, **options: Any) -> tuple[int, str, str]:
        done = subprocess.run([TENURE, "report", *arguments], cwd=self.folder, capture_output=True,
                              timeout=PATIENCE_SECONDS, **options)
        return done.returncode, done.stdout.decode(), done.stderr.decode(errors="replace")

    def page(self, trace: str | bytes, complaint: str = r"\A\Z") -> str:
        status, page, errors = self.report(self.write("trace.json", trace), "-o", "-")
        self.assertEqual(status, 0, errors)
        self.assertRegex(errors, complaint)
        return page
