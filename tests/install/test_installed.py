"""Installs into a temporary folder, and checks what arrives: test_installed.py BUILD PREFIX VERSION"""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

APP_ID = "org.basin_workbench.Basin"
ROOT = Path(__file__).resolve().parents[2]
BUILD, PREFIX, VERSION = sys.argv[1:4]
# Does what the shell does at a Tab after the given words.
COMPLETE = """
source /usr/share/bash-completion/bash_completion
source "$0/$1"
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE="$*"
COMP_LINE=${COMP_LINE// = /=}
COMP_POINT=${#COMP_LINE}
"$(complete -p "$1" | cut -d ' ' -f 3)" "$1" 2>/dev/null
printf '%s\\n' "${COMPREPLY[@]}"
"""


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="café ")))
        prefix = cls.folder / "stage" / PREFIX.lstrip("/")
        cls.share = prefix / "share"
        cls.environment = {
            **os.environ,
            "PATH": f"{prefix / 'bin'}:{os.environ['PATH']}",
            "LC_ALL": "C.UTF-8",
            "LANGUAGE": "",
            "G_DEBUG": "",
            "GIO_USE_VFS": "local",
            "XDG_DATA_HOME": str(cls.share),
        }
        cls.call("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", cls.folder / "stage")
        # Meson leaves this to the package manager when it installs under a --destdir.
        cls.call("glib-compile-schemas", "--strict", cls.share / "glib-2.0/schemas")

    @classmethod
    def call(cls, *command):
        """Gives standard output and standard error together."""
        result = subprocess.run(
            command,
            cwd=cls.folder,
            env=cls.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        assert result.returncode == 0, f"{command} failed:\n{result.stdout}"
        return result.stdout

    def complete(self, *words):
        folder = self.share / "bash-completion/completions"
        return sorted(self.call("bash", "-c", COMPLETE, folder, *words).split())

    def test_command_line_runs(self):
        self.assertIn(f"Basin {VERSION},", self.call("basin-cli", "--version"))
        self.assertIn("\n1,", self.call("basin-cli", "test", "two-units"))

    def test_desktop_entry(self):
        entry = self.share / f"applications/{APP_ID}.desktop"
        self.assertEqual(self.call("desktop-file-validate", entry), "")
        icon = re.search("^Icon=(.*)", entry.read_text(encoding="utf-8"), re.M)[1]
        picture = ElementTree.parse(self.share / f"icons/hicolor/scalable/apps/{icon}.svg")
        self.assertEqual(picture.getroot().tag, "{http://www.w3.org/2000/svg}svg")

    def test_appstream_data(self):
        path = self.share / f"metainfo/{APP_ID}.metainfo.xml"
        self.call("appstreamcli", "validate", "--no-net", path)
        self.assertEqual(ElementTree.parse(path).find("releases/release").get("version"), VERSION)

    def test_window_finds_its_settings_schema(self):
        self.assertIn("Opens a model", self.call("basin", "--help"))

    def test_file_types(self):
        self.call("update-mime-database", self.share / "mime")
        self.call("basin-cli", "export", "necker", "--out", "a.basin", "--patterns-out", "b.pat")
        self.call("basin-cli", "export", "necker", "--out", "a.basinz")
        self.call(*"basin-cli sweep necker --damage sever --levels 0:1:2 --out swept".split())
        (self.folder / "gimp.pat").write_bytes(bytes(20) + b"GPAT" + bytes(20))
        types = {
            "a.basin": "application/x-basin-model",
            "a.basinz": "application/x-basin-workspace",
            "b.pat": "application/x-basin-patterns",
            "swept/recipe.basin-sweep": "application/x-basin-recipe",
            ROOT / "data/lessons/1-attractors.lesson": "application/x-basin-lesson",
            "gimp.pat": "image/x-gimp-pat",
        }
        for path, expected in types.items():
            found = self.call("gio", "info", "--attributes=standard::content-type", path)
            self.assertEqual(found.split()[-1], expected)

    def test_manual_pages(self):
        expected = {
            "basin": ["--help-all", f"{PREFIX}/share/doc/basin/"],
            "basin-cli": ["basin-cli merge [OPTION...] DIR...", "--shard I/N", "--hinton", "model’s"],
        }
        for name, phrases in expected.items():
            page = self.share / f"man/man1/{name}.1"
            check = 'man --warnings=w --local-file "$0" >/dev/null'
            self.assertEqual(self.call("sh", "-c", check, page), "")
            text = self.call("man", "--local-file", page)
            for phrase in phrases:
                self.assertIn(phrase, text)
        self.assertTrue((self.share / "doc/basin/command-line.md").is_file())

    def test_completion(self):
        (self.folder / "sem.basin").touch()
        cases = {
            "basin --help-a": ["--help-all"],
            "basin sem": ["sem.basin"],
            "basin-cli s": ["settle", "sweep"],
            "basin-cli test sem": ["sem.basin", "semantic"],
            "basin-cli test semantic --t": ["--task", "--test-patterns", "--threads"],
            "basin-cli test semantic --weights sem": ["sem.basin"],
            "basin-cli test semantic --seed ": [],
            "basin-cli settle semantic --every ": ["backtick", "interval", "pattern", "tick"],
            "basin-cli settle semantic --every = t": ["tick"],
            "basin-cli figure semantic --view u": ["unfolded", "update"],
            "basin-cli sweep semantic --figure ": ["pdf", "png", "svg"],
            "basin-cli merge st": ["stage"],
            "basin-cli nonsense --": [],
        }
        for line, expected in cases.items():
            with self.subTest(line):
                self.assertEqual(self.complete(*line.split(" ")), expected)

    def test_each_language_has_its_catalogue(self):
        wanted = {path.stem for path in ROOT.glob("po/*.po")}
        found = {path.parts[-3] for path in self.share.glob("locale/*/LC_MESSAGES/basin.mo")}
        self.assertEqual(found, wanted)

    def test_slurm_script(self):
        self.call("sh", "-n", self.share / "basin/basin-sweep.sbatch")


unittest.main(argv=sys.argv[:1], verbosity=2)
