"""A small project in a temporary folder, for the repository's scripts to run on."""

import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class TreeTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.tree = Path(folder.name)

    def write(self, name, text):
        path = self.tree / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def shell(self, command):
        subprocess.run(command, shell=True, check=True, cwd=self.tree)

    def run_script(self, script, *arguments, env=None):
        return subprocess.run(
            [ROOT / "scripts" / script, *arguments],
            cwd=self.tree,
            env=env,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def assert_passes(self, result):
        self.assertEqual(result.returncode, 0, result.stdout)

    def assert_fails(self, result, *messages):
        self.assertEqual(result.returncode, 1, result.stdout)
        for message in messages:
            self.assertIn(message, result.stdout)
