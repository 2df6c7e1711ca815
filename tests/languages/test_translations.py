"""Holds each language to the sources. After a failure, run po/update and fill in the gaps."""

import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LANGUAGES = [line for line in (ROOT / "po/LINGUAS").read_text().splitlines() if line[0] != "#"]


class TranslationsTest(unittest.TestCase):
    def check(self, *command):
        result = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def test_every_string_is_translated_with_its_format(self):
        self.assertIn("es", LANGUAGES)
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        template, merged = folder / "basin.pot", folder / "merged.po"
        template.write_text(self.check(ROOT / "po/extract"))
        for language in LANGUAGES:
            catalogue = ROOT / f"po/{language}.po"
            self.check("msgcmp", "--no-fuzzy-matching", catalogue, template)
            # Merging brings in the sources' own word on which strings are formats.
            self.check("msgmerge", "--no-fuzzy-matching", "-o", merged, catalogue, template)
            self.check("msgfmt", "--check", "--check-accelerators=_", "-o", folder / "mo", merged)

    def test_bundled_models_are_introduced_in_every_language(self):
        models = list(ROOT.glob("data/models/*/*.basin"))
        self.assertGreater(len(models), 10)
        for model in models:
            for language in LANGUAGES:
                for key in "title", "description":
                    self.assertRegex(model.read_text(), rf"\n{key}\[{language}\]=.", model.name)


unittest.main()
