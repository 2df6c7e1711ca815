"""Runs each ```sh block of the README and the manual that calls basin-cli, in an empty folder."""

import re
import subprocess
import tempfile
import textwrap
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# Any failure counts, even inside a pipe, except for being cut short by a reader such as head.
PRELUDE = """
set -eu -o pipefail
basin-cli() { "$BASIN_CLI" "$@" || { status=$?; ((status == 141)) || exit $status; }; }
"""


def list_blocks(text):
    """Gives the line and the text of each."""
    for match in re.finditer(r"^ *```sh *\n(.*?)^ *```", text, re.M | re.S):
        if re.search(r"^([^#\n]*[|;&(])? *(\w+=\S* +)*basin-cli\s", match[1], re.M):
            yield text.count("\n", 0, match.start()) + 1, textwrap.dedent(match[1])


def run_block(block):
    with tempfile.TemporaryDirectory() as folder:
        return subprocess.run(
            ["bash", "-c", PRELUDE + block],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            errors="replace",
        )


class DocumentedCommands(unittest.TestCase):
    def test_every_block_runs(self):
        blocks = [
            (f"{page.relative_to(ROOT)}:{line}", block)
            for page in sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")])
            for line, block in list_blocks(page.read_text(encoding="utf-8"))
        ]
        self.assertGreater(len(blocks), 10)
        for place, block in blocks:
            with self.subTest(place):
                result = run_block(block)
                self.assertEqual(result.returncode, 0, f"\n{block}{result.stderr}")

    def test_a_wrong_command_is_noticed(self):
        self.assertEqual(run_block("basin-cli modles | cat\nbasin-cli models").returncode, 2)

    def test_only_calls_are_picked(self):
        text = "```sh\n./run install  # basin-cli too\n```\n\n```sh\ncd . && basin-cli models\n```\n"
        self.assertEqual(list(list_blocks(text)), [(5, "cd . && basin-cli models\n")])


unittest.main(verbosity=2)
