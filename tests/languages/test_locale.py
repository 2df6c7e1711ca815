"""Runs the command line under a locale that writes decimal commas."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "gui"))
import harness  # noqa: E402

COMMANDS = [
    "export two-units --out m.basin --patterns-out p.csv --weights-out w.csv",
    "train m.basin --set epochs=3 --set learning-rate=0.25 --log log.csv --out t.mat",
    "settle m.basin --weights t.mat --lesion sever=0.5",
    "test m.basin --patterns p.csv --weights t.mat",
    "figure m.basin --view weights --out f.csv",
    "sweep pictures --damage sever --levels 0:0.5:3 --repeats 2 --out sweep",
]
# These are for people to read.
PROSE = {"methods.txt", "figure.svg"}


class LocaleTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.spanish = harness.make_spanish_locale(self.folder)

    def run_cli(self, command, folder, environment):
        return subprocess.run(
            [os.environ["BASIN_CLI"], *command.split()],
            cwd=folder,
            env={**os.environ, **environment},
            capture_output=True,
            text=True,
        )

    def gather(self, name, environment):
        folder = self.folder / name
        folder.mkdir()
        written = {}
        for command in COMMANDS:
            result = self.run_cli(command, folder, environment)
            self.assertEqual(result.returncode, 0, result.stderr)
            if not command.startswith("sweep"):
                written[command] = result.stdout
        for path in folder.rglob("*"):
            if path.is_file() and path.name not in PROSE:
                written[str(path.relative_to(folder))] = path.read_bytes()
        return written

    def test_files_ignore_the_locale(self):
        plain = self.gather("plain", {"LC_ALL": "C.UTF-8"})
        spanish = self.gather("spanish", self.spanish)
        self.assertLessEqual({"m.basin", "log.csv", "sweep/summary.csv"}, set(plain))
        self.assertEqual(set(plain), set(spanish))
        self.assertEqual([name for name in plain if plain[name] != spanish[name]], [])

    def test_messages_follow_it(self):
        command = "sweep pictures --damage sever --levels 0:0.5:3 --repeats 2 --out sweep"
        self.run_cli(command, self.folder, self.spanish)
        self.assertIn("de 0 a 0,5)", (self.folder / "sweep/methods.txt").read_text())
        self.assertIn("No existe la orden «fly»", self.run_cli("fly", self.folder, self.spanish).stderr)


unittest.main()
