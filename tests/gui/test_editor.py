"""Making a network of one's own, with nothing but the window."""

import csv
import io
import re
import shutil
import zipfile
from pathlib import Path

import harness
from harness import cli

ANIMALS = Path(__file__).parent.parent / "editing" / "animals.csv"


def expect_cell(app, table, text):
    node = app.find(table)

    def look():
        return node.get_description() == text

    app.wait(look, f"“{text}”")


def focus_preview():
    title = "New Network From a Spreadsheet"
    window = harness.run("xdotool", "search", "--onlyvisible", "--name", title).split()[0]
    harness.run("xdotool", "windowactivate", "--sync", window)


def accept_preview(app):
    app.key("alt+m")
    app.expect_gone("Make Network")


def choose_use(app, position):
    drop_down = app.find("Use as", "combo box")
    app.key("alt+u")
    app.find(".*", "list", within=drop_down)
    app.key("Home", *["Down"] * position, "Return")
    app.expect_gone("Nothing")


def save(app, path):
    app.key("ctrl+s")
    app.choose_file("Save Workspace", path)
    app.expect(re.escape(path.name), "label")


def read_member(path, ending):
    with zipfile.ZipFile(path) as archive:
        return archive.read(next(n for n in archive.namelist() if n.endswith(ending))).decode()


class Editor(harness.WindowTest):
    def test_from_nothing(self):
        app = self.launch()
        app.key("ctrl+n")
        app.expect("The network needs an output pool.*")
        app.fill("Units", "many")
        app.expect(".*cannot be “many”.*", "label")
        app.screenshot("editor-refusal")
        app.fill("Units", 2)
        app.expect_gone(".*cannot be “many”.*")
        app.fill("Unit labels", "left; right")

        app.click("Output", "push button")
        app.expect(r"output \(4\)")
        app.fill("Name", "input")
        app.expect("There are two pools called “input”.")
        app.fill("Name", "odd")
        app.fill("Units", 1)
        app.expect(r"odd \(1\)")
        app.click("Hidden", "push button")
        app.expect(r"hidden \(10\)")
        app.screenshot("editor-unconnected")

        app.drag("Structure", "image", (0.1, 0.45), (0.5, 0.5))
        app.expect("input → hidden")
        app.click(r"hidden \(10\)", "label")
        app.choose("Connect to", 1)
        app.key("alt+c")
        app.expect("hidden → odd")
        app.key("ctrl+z")
        app.expect_gone("hidden → odd")
        app.key("ctrl+y")
        app.expect("Next, give it some patterns to learn.")

        app.key("alt+p")
        app.click("Pattern Table", across=0.05, down=0.3)
        for name, values in [("none", "000"), ("left", "101"), ("right", "011"), ("both", "110")]:
            app.type("\t".join([name, *values]))
            app.key("Return", "Home")
        app.expect(r"Training \(4\)")
        app.key("Up", "Right", "7", "Return")
        app.expect("Clamps and targets run from 0 to 1, not to 7.")
        app.screenshot("editor-cell-refusal")
        app.key("Escape")
        expect_cell(app, "Pattern Table", "Row both, column left: 1")

        app.key("alt+t")
        app.expect("Trained for 500 epochs")
        app.expect("4 of 4 right")
        path = self.folder / "mine.basinz"
        save(app, path)
        app.quit()

        rows = list(csv.DictReader(io.StringIO(cli("test", path))))
        self.assertEqual([row["name"] for row in rows], ["none", "left", "right", "both"])
        self.assertEqual({row["outcome"] for row in rows}, {"correct"})
        app = self.launch(path)
        app.expect("Trained for 500 epochs")
        app.expect("4 of 4 right")
        app.action("page", "edit")
        app.expect("hidden → odd")

    def test_patterns_and_weights(self):
        app = self.launch()
        app.action("new", "xor")
        app.expect("input → hidden")
        app.key("alt+p")
        app.click("Pattern Table", across=0.05, down=0.18)
        app.key("ctrl+Home", "Down", "shift+Down", "shift+End", "ctrl+c", "ctrl+Down", "Down")
        app.key("Home", "ctrl+v")
        app.expect(r"Training \(6\)")
        app.key("shift+Down")
        app.click("Move to Test", "push button")
        app.expect(r"Test \(2\)")
        app.click("Pattern Table", across=0.05, down=0.18)
        app.key("ctrl+Home", "End", "3", "Return")
        app.click("Train by Frequency", "push button")
        app.expect_gone("Train by Frequency")

        app.expect_figure("Periods", "target from 4 to 6")
        app.drag("Periods", "image", (0.85, 0.6), (0.717, 0.6))
        app.expect_figure("Periods", "target from 3 to 5")
        app.fill("To", 9)
        app.expect("The run ends at 6.*")
        app.fill("To", 6)
        app.expect_figure("Periods", "target from 3 to 6")
        app.click("Add Period", "push button")
        app.expect_figure("Periods", "target from 3 to 4.5.*target 2 from 4.5 to 6")
        app.screenshot("editor-patterns")
        app.click("Remove Period", "push button")
        app.expect_figure("Periods", "^(?!.*target 2).*target from 3 to 4.5")
        app.click("Pattern", "image", across=0.12, down=0.52)
        expect_cell(app, "Pattern Table", "Row first, column 2: 1")

        app.key("alt+w")
        app.click("Weight Table", across=0.2, down=0.3)
        app.key("ctrl+Home", "Right")
        app.type("-2.5")
        app.key("Return", "Up")
        expect_cell(app, "Weight Table", "Row hidden 1, column input 1: -2.5")

        app.key("alt+s", "alt+k")
        app.fill("Patterns that take part", "colour=red")
        app.expect(".*colour.*", "label")
        app.screenshot("editor-task")
        path = self.folder / "edited.basinz"
        save(app, path)
        self.assertIn("order=sampled", read_member(path, ".basin"))
        self.assertIn("[task task]", read_member(path, ".basin"))
        self.assertEqual(read_member(path, "-test.pat").count("end"), 2)

    def test_many_cells_are_copied_and_pasted(self):
        app = self.launch()
        app.action("page", "edit")
        app.key("alt+p")
        app.click("Pattern Table", across=0.05, down=0.5)
        app.key("ctrl+a", "ctrl+c", "ctrl+Down", "Down", "ctrl+v")
        app.expect(r"Training \(288\)")
        app.key("ctrl+z")
        app.expect(r"Training \(144\)")

    def test_the_preview_can_be_copied(self):
        app = self.launch(shutil.copy(ANIMALS, self.folder))
        app.expect("24 patterns.*")
        focus_preview()
        app.key("Tab", "Tab", "shift+F10")
        app.press("Copy Picture", "menu item", within=app.find("Proposed Network", "image"))
        app.expect("Picture copied")
        app.key("Escape")
        app.expect_gone("Make Network")

    def test_rewiring(self):
        app = self.launch()
        app.action("new", "clean-up")
        app.click("input → hidden", "label")
        app.choose("Links", 1)
        app.expect("One-to-one links need pools of one size.*")
        app.choose("Links", 2)
        app.fill("Links", 0)
        app.fill("Learning rate", 0)
        app.expect("0 links, frozen.")
        app.screenshot("editor-projection")

        app.click(r"clean-up \(8\)", "label")
        app.fill("Layer", 3)
        app.click("Move Earlier in Its Layer", "push button")
        app.choose("Bias", 1)
        app.fill("Bias", -2)
        app.click(r"hidden \(12\)", "label")
        app.key("Delete")
        app.expect_gone("input → hidden")
        app.screenshot("editor-rewired")
        path = self.folder / "rewired.basinz"
        save(app, path)
        model = read_member(path, ".basin")
        self.assertEqual(re.findall(r"\[pool (.*)]", model), ["input", "clean-up", "output"])
        self.assertIn("bias=-2", model)

        app.key("alt+p")
        app.click("Pattern Table", across=0.05, down=0.02)
        app.key("shift+ctrl+End", "ctrl+c")
        app.action("new-from-clipboard")
        app.expect("12 patterns.*")
        focus_preview()
        accept_preview(app)
        app.expect("Network for copied cells")

    def test_arranging(self):
        app = self.launch()
        app.action("new", "xor")
        app.expect("input → hidden")
        app.screenshot("editor-before-move")
        app.drag("Structure", "image", (0.5, 0.5), (0.995, 0.3))
        app.wait(lambda: app.read_text("Layer") == "3", "the hidden pool to come last")
        app.screenshot("editor-moved")

    def test_memory_from_a_spreadsheet(self):
        app = self.launch()
        app.action("open-model", shutil.copy(ANIMALS, self.folder))
        app.expect("24 patterns.*")
        focus_preview()
        drop_down = app.find("Kind of network", "combo box")
        app.key("alt+k")
        app.find(".*", "list", within=drop_down)
        app.key("End", "Return")
        app.expect(r"12 patterns\.")
        app.screenshot("editor-memory-preview")
        accept_preview(app)
        app.expect("Untrained")
        app.click("Train", "push button")
        app.expect("12 of 12 right")
        app.screenshot("editor-memory")

    def test_changing_the_kind(self):
        app = self.launch()
        app.action("new", "xor")
        app.expect("input → hidden")
        app.click("Title and t.*", "label")
        app.choose("Kind of network", 3)
        app.expect("Radius", "label")
        app.screenshot("editor-kind")
        app.action("undo")
        app.expect("Time averaging", "label")
        app.action("redo")
        app.expect("Radius", "label")
        app.action("page", "network")
        app.action("train")
        app.expect("4 of 4 right")

    def test_dropping_shows_the_preview(self):
        app = self.launch(**harness.FOR_DROPS)
        app.drop(shutil.copy(ANIMALS, self.folder))
        app.expect("24 patterns.*")
        app.expect("144 of 144 right")
        app.kill()

    def test_twelve_animals(self):
        path = shutil.copy(ANIMALS, self.folder)
        app = self.launch()
        app.expect("144 of 144 right")
        app.action("new-from-file")
        app.choose_file("Open a Spreadsheet", path)
        app.expect("24 patterns.*")
        focus_preview()
        app.key("Right", "Right", "shift+Right", "shift+Right")
        app.expect("3 columns from “fur” on")
        choose_use(app, 4)
        app.expect(r"12 patterns\.")
        app.screenshot("editor-preview")
        choose_use(app, 6)
        app.expect("24 patterns.*")
        accept_preview(app)
        app.expect("Untrained")
        app.click("Train", "push button")
        app.expect("Trained for 500 epochs")
        app.expect("24 of 24 right")
        app.screenshot("editor-trained")

        app.click("Lesion…", "push button")
        app.click(".*", "slider", across=0.5)
        app.expect("Damaged by 1 lesion")
        app.expect(r"1?\d of 24 right")
        app.screenshot("editor-lesioned")
        save(app, self.folder / "animals.basinz")


harness.main()
