"""Opening, saving, exporting and recovering, through the real window."""

import csv
import zipfile

import harness
from harness import cli

MODEL = """\
[model]
format=1
kind=recurrent
title={title}
intervals=2
ticks-per-interval=2
patterns=pairs.pat
{more}
[training]
epochs=10
learning-rate=0.1
momentum=0.5

[pool cue]
units=2
role=input

[pool answer]
units=2
role=output

[projection cue -> answer]
"""

PATTERNS = """\
<b>left&
H 1 2 cue 1 0
T 2 1 answer 0 1
end
right
H 1 2 cue 0 1
T 2 1 answer 1 0
end
"""


class Files(harness.WindowTest):
    def write_model(self, title="Pairs", more=""):
        (self.folder / "pairs.pat").write_text(PATTERNS)
        path = self.folder / "pairs.basin"
        path.write_text(MODEL.format(title=title, more=more))
        return path

    def open_file(self, app, path):
        app.key("ctrl+o")
        app.choose_file("^Open$", path)

    def save_weights(self, app, name):
        app.action("save-weights")
        app.choose_file("Save the Weights", self.folder / name)
        app.expect(f"Saved “{name}”")
        return (self.folder / name).read_bytes()

    def test_bad_files_leave_the_model_alone(self):
        model = self.write_model()
        (self.folder / "pairs.pat").write_text(PATTERNS.replace("cue 0 1", "cue 0"))
        app = self.launch()
        app.key("End")
        self.open_file(app, model)
        self.assertRegex(app.answer("The File Could Not Be Opened", "OK"), r"pairs\.pat.*\b6\b")

        cli("train", self.write_model(), "--out", self.folder / "small.mat")
        app.action("open-model", str(self.folder / "small.mat"))
        self.assertIn("small.mat", app.answer("The File Could Not Be Opened", "OK"))
        app.expect_figure("Network", "28.*“robin”")
        self.assertFalse(app.describe_action("undo")[0])

    def test_each_kind_of_file_opens(self):
        model = self.write_model(more="test-patterns=pairs.pat")
        cli("train", model, "--set", "epochs=200", "--out", self.folder / "learned.mat")
        app = self.launch(model)
        app.expect("Untrained")
        app.expect_figure("Network", "<b>left&")
        app.key("ctrl+t")
        app.expect("Trained for 10 epochs")
        app.expect_figure("Error curve", "[Tt]est")
        app.key("ctrl+z")
        app.expect("Untrained")
        app.key("ctrl+shift+z")
        app.expect("Trained for 10 epochs")

        self.open_file(app, self.folder / "learned.mat")
        app.expect("Already trained")
        app.expect("2 of 2 right")

        self.open_file(app, self.folder / "pairs.pat")
        app.answer("Save Changes\\?", "Discard")
        app.answer("About This File", "OK")
        app.expect("Untrained")

    def test_a_workspace_carries_on_exactly(self):
        model = self.write_model()
        app = self.launch(model)
        app.key("ctrl+t")
        app.expect("Trained for 10 epochs")
        app.action("train-pattern")
        app.expect("Epoch 11, pattern 1 of 2")
        app.key("ctrl+l")
        app.expect("Hits 0 of 4 links")

        app.key("ctrl+q")
        app.answer("Save Changes\\?", "Cancel")
        app.key("ctrl+s")
        app.choose_file("Save Workspace", self.folder / "missing.basin")
        self.assertIn(".basinz", app.answer("The File Could Not Be Saved", "OK"))
        app.key("ctrl+s")
        app.choose_file("Save Workspace", self.folder / "work")
        app.expect("work.basinz")
        app.quit()
        self.assertTrue(zipfile.is_zipfile(self.folder / "work.basinz"))

        app = self.launch(self.folder / "work.basinz")
        app.expect("Epoch 11, pattern 1 of 2")
        app.key("ctrl+t")
        app.expect("Trained for 20 epochs")
        cli("train", model, "--set", "epochs=20", "--out", self.folder / "cli.mat")
        self.assertEqual(self.save_weights(app, "on.mat"), (self.folder / "cli.mat").read_bytes())
        app.key("ctrl+2")
        app.expect("Hits 0 of 4 links")

        before = (self.folder / "work.basinz").read_bytes()
        app.key("ctrl+w")
        app.find("Save", "push button")
        app.key("alt+s")
        app.await_exit()
        self.assertNotEqual((self.folder / "work.basinz").read_bytes(), before)

    def test_work_survives_a_crash(self):
        copies = self.folder / "state/basin/recovery"
        app = self.launch(self.write_model())
        app.key("ctrl+t")
        app.expect("Trained for 10 epochs")
        app.wait(lambda: list(copies.glob("*.basinz")), "the copy")
        app.kill()

        app = self.launch()
        app.answer("Recover Unsaved Work\\?", "Recover")
        app.expect("Trained for 10 epochs")
        app.expect("Unsaved changes")
        app.quit()
        self.assertEqual(list(copies.iterdir()), [])

    def test_says_when_no_copy_can_be_kept(self):
        (self.folder / "state/basin").mkdir(parents=True)
        (self.folder / "state/basin/recovery").write_text("not a folder")
        app = self.launch(self.write_model())
        app.key("ctrl+t")
        self.assertIn("recovery", app.answer("Unsaved Work Would Not Survive a Crash", "OK"))

    def test_a_changed_model_is_offered(self):
        app = self.launch(self.write_model())
        app.expect("Pairs", "label")
        self.write_model(title="Couples")
        app.expect("“pairs.basin” has changed on disk")
        app.press("Reload")
        app.expect("Couples", "label")

    def test_exports(self):
        app = self.launch(self.write_model())
        app.key("End")
        app.expect_figure("Network", "4 of 4")
        starts = {"a.png": b"\x89PNG", "a.svg": b"<?xml", "a.pdf": b"%PDF", "a.csv": b""}
        for name, start in starts.items():
            app.key("ctrl+e")
            app.choose_file("Export as", self.folder / name)
            app.expect(f"Saved “{name}”")
            self.assertTrue((self.folder / name).read_bytes().startswith(start))
        rows = list(csv.DictReader((self.folder / "a.csv").read_text().splitlines()))
        self.assertEqual([row["pool"] for row in rows], ["cue", "cue", "answer", "answer"])

        app.key("ctrl+shift+c")
        app.expect("Picture copied")

        app.action("save-patterns")
        app.choose_file("Save the Patterns", self.folder / "copy.pat")
        app.expect("Saved “copy.pat”")
        settle = ["settle", self.folder / "pairs.basin", "--untrained"]
        self.assertEqual(cli(*settle, "--patterns", self.folder / "copy.pat"), cli(*settle))

    def test_logs_are_the_command_lines(self):
        model, log = self.write_model(), self.folder / "window.csv"
        app = self.launch(model)
        app.action("log-states", "interval")
        app.choose_file("Save the Log", log)
        app.expect("Saved “window.csv”")
        self.assertEqual(log.read_text(), cli("settle", model, "--untrained", "--every", "interval"))

        app.action("log-training", "backtick")
        app.choose_file("Save the Log", self.folder / "epoch.csv")
        app.expect("Saved “epoch.csv”")
        options = ["--set", "epochs=1", "--log", log, "--every", "backtick"]
        cli("train", model, *options, "--out", self.folder / "w.mat")
        self.assertEqual((self.folder / "epoch.csv").read_text(), log.read_text())

    def test_a_whole_run_is_logged(self):
        model, log = self.write_model(), self.folder / "window.csv"
        app = self.launch(model)
        app.action("log-run", "pattern")
        app.choose_file("Save the Log", log)
        app.expect("Saved “window.csv”")
        cli("train", model, "--log", self.folder / "cli.csv", "--out", self.folder / "w.mat")
        self.assertEqual(log.read_text(), (self.folder / "cli.csv").read_text())
        self.assertEqual(log.read_text().splitlines()[-1].split(",")[0], "10")

    def test_closing_asks_about_a_long_log(self):
        model, log = self.write_model(), self.folder / "long.csv"
        slow = model.read_text().replace("intervals=2", "intervals=2000")
        model.write_text(slow.replace("epochs=10", "epochs=1000000"))
        app = self.launch(model)
        app.action("log-run", "pattern")
        app.choose_file("Save the Log", log)
        app.expect("Writing the log…")
        app.key("ctrl+w")
        app.answer("Stop the Log\\?", "Cancel")
        app.action("stop-log")
        app.expect("The log is unfinished")
        app.quit()
        self.assertRegex(log.read_text(), r"^epoch,.*\n(1,.*\n)+")

    def test_a_tooltip_stays_out_of_a_dialog(self):
        app = self.launch()
        app.action("add-lesion")
        app.key("ctrl+w")
        app.find("Discard", "push button")
        # So far down that the same place in the dialog is off the screen.
        harness.run("xdotool", "mousemove", *app.locate(app.find("Timeline", "image"), 0.9))
        harness.run("xdotool", "mousemove_relative", 1, 0)
        app.wait(lambda: len(app.list_windows()) == 3, "the tooltip")
        app.key("Tab", "Escape")
        app.expect_gone("Discard")

    def test_a_dropped_file_opens(self):
        app = self.launch(**harness.FOR_DROPS)
        app.drop(self.write_model())
        app.expect("Pairs", "label")


harness.main()
