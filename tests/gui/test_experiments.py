"""The Experiments page, from setting up a sweep to opening one of its trials."""

import csv
import io
import shlex

import harness


class ExperimentsTest(harness.WindowTest):
    def open_page(self, *arguments):
        app = self.launch(*arguments)
        app.action("page", "experiments")
        app.expect("Run Sweep", "push button")
        return app

    def run_naming(self, app):
        app.expect(".*most active unit in “name”.*superordinate.*", "label")
        app.choose("Group by", 4)
        app.press("Run Sweep")
        app.expect("Click a point to list its trials.")

    def test_gives_what_the_command_line_gives(self):
        app = self.open_page()
        self.run_naming(app)
        app.expect_figure("Lesion sweep", "over lesions, n = 10.*animal minus artefact")
        patients = self.folder / "patients.csv"
        patients.write_text("patient,correct,semantic\nAB,70%,8%\nCD,35%,10%\n")
        app.action("overlay-patients")
        app.choose_file("Overlay Patients", patients)
        app.wait(lambda: app.describe_action("remove-patients")[0])
        app.screenshot("experiments-sweep")

        exported = self.folder / "from window"
        app.action("export-sweep")
        app.choose_file("Name a New Folder", exported)
        app.wait((exported / "figure.pdf").exists)
        options = "--task naming --damage sever --levels 0:0.5:11 --by domain".split()
        harness.cli("sweep", "semantic", *options, "--out", self.folder / "typed")
        harness.cli("sweep", exported / "recipe.basin-sweep", "--out", self.folder / "again")
        app.click("Copy Command to Rerun", "push button")
        app.key("ctrl+g")
        app.click("Show", "push button")
        app.click("Notes", "text")
        app.key("ctrl+v")
        command = shlex.split(app.wait(lambda: app.read_text("Notes"), "the command"))
        self.assertEqual(command[3:5], ["--damage", "sever"])
        harness.cli(*command[1:])
        for other in "typed", "again", "from window-again":
            for name in "trials.csv", "summary.csv", "methods.txt":
                theirs = (self.folder / other / name).read_bytes()
                self.assertEqual((exported / name).read_bytes(), theirs, f"{other}/{name}")

    def test_sets_the_epochs_of_new_networks(self):
        app = self.open_page()
        app.choose("Networks", 1)
        app.fill("Epochs", 3)
        app.press("Run Sweep")
        app.expect("Click a point to list its trials.")
        app.action("export-sweep")
        app.choose_file("Name a New Folder", self.folder / "brief")
        app.expect("Saved “brief”")
        self.assertIn(" 3 epochs", (self.folder / "brief/methods.txt").read_text())

    def test_opens_a_trial_and_saves_the_results(self):
        app = self.open_page()
        self.run_naming(app)
        app.click("Lesion sweep", "image", across=0.81, down=0.47)
        level = app.expect(r"Trials at ([\d.]+)")[1]
        item, response = app.expect(r"✗ (\w+) → (\w+)").groups()
        app.screenshot("experiments-trials")
        app.click(f"✗ {item} → {response}", "label")
        app.expect("Damaged by 1 lesion")
        app.wait(lambda: app.describe_action("page")[1] == "twin")
        app.screenshot("experiments-twin")

        workspace = self.folder / "work.basinz"
        app.action("save")
        app.choose_file("Save", workspace)
        app.wait(workspace.exists)
        app.expect_gone(".*[Uu]nsaved changes")
        app.quit()
        rows = csv.DictReader(io.StringIO(harness.cli("test", workspace, "--task", "naming")))
        self.assertIn((item, response), [(row["expected"], row["response"]) for row in rows], level)

        app = self.open_page(workspace)
        app.expect_figure("Lesion sweep", "over lesions, n = 10")
        app.expect("The patient’s answers")

    def test_keeps_every_sweep_and_its_settings(self):
        app = self.launch()
        self.assertFalse(app.describe_action("export-sweep")[0])
        app.action("run-sweep")
        app.expect_figure("Lesion sweep", "Sever links")
        app.expect("Click a point to list its trials.")
        app.choose("Kind of damage", 6)
        app.press("Run Sweep")
        app.expect_figure("Lesion sweep", "Noise in the cue")
        app.expect("Click a point to list its trials.")
        app.expect_gone("Place of the damage")

        workspace = self.folder / "both.basinz"
        app.action("save")
        app.choose_file("Save", workspace)
        app.expect_gone(".*[Uu]nsaved changes")
        app.quit()
        app = self.open_page(workspace)
        app.expect_figure("Lesion sweep", "Noise in the cue")
        app.expect_gone("Place of the damage")
        app.choose("Sweep shown", 0)
        app.expect_figure("Lesion sweep", "Sever links")
        app.expect("Place of the damage")
        app.action("remove-sweep")
        app.expect_figure("Lesion sweep", "Noise in the cue")
        app.expect_gone("Sweep shown")
        app.action("undo")
        app.expect("Sweep shown")

    def train_networks(self, count):
        folder = self.folder / "trained"
        folder.mkdir()
        for seed in range(1, count + 1):
            out = folder / f"{seed}.mat"
            harness.cli("train", "dyslexia", "--seed", seed, "--set", "epochs=60", "--out", out)
        return folder

    def assert_exports(self, app, theirs):
        app.wait(lambda: app.describe_action("export-sweep")[0])
        exported = self.folder / f"export of {theirs.name}"
        app.action("export-sweep")
        app.choose_file("Name a New Folder", exported)
        app.wait((exported / "figure.pdf").exists)
        for name in "trials.csv", "summary.csv":
            self.assertEqual((exported / name).read_bytes(), (theirs / name).read_bytes(), name)

    def test_sweeps_the_files_in_a_folder(self):
        trained = self.train_networks(3)
        app = self.open_page()
        app.action("open-model", "dyslexia")
        app.expect(".*yslexia.*", "label")
        app.choose("Networks", 3)
        app.press("Run Sweep")
        app.choose_file("Choose a Folder", trained)
        app.expect_figure("Lesion sweep", "over networks, n = 3")
        options = "--task reading --damage sever --levels 0:0.5:11".split()
        harness.cli("sweep", "dyslexia", "--weights", trained, *options, "--out", self.folder / "a")
        self.assert_exports(app, self.folder / "a")

    def test_runs_a_recipe_and_fills_the_form_from_it(self):
        self.train_networks(2)
        recipe = self.folder / "mine.basin-sweep"
        recipe.write_text(
            "[sweep]\nmodel=dyslexia\nweights=trained/1.mat;trained/2.mat\ntask=reading\n"
            "by=category\ndamage=sever@letters:intermediate@intermediate;cue-noise\n"
            "levels=0.005:0.125:3;0:0.4:3\nrepeats=2\nseed=7\nlesions=scale=0.9\n"
        )
        harness.cli("sweep", recipe, "--out", self.folder / "a")
        app = self.launch()
        app.action("open-recipe")
        app.choose_file("Run a Recipe", recipe)
        app.expect_figure("Lesion sweep", "over networks, n = 2")
        app.expect("Click a point to list its trials.")
        app.screenshot("experiments-recipe")
        app.press("Run Sweep")
        app.expect("Sweep shown")
        self.assert_exports(app, self.folder / "a")

    def write_small_model(self, epochs):
        model = self.folder / "small.basin"
        (self.folder / "small.pat").write_text(
            "a\nH 1 2 in 1 0\nT 2 1 out 0 1\nend\nb\nH 1 2 in 0 1\nT 2 1 out 1 0\nend\n"
        )
        model.write_text(
            "[model]\nformat=1\nkind=recurrent\nintervals=2\nticks-per-interval=2\n"
            f"patterns=small.pat\n[training]\nepochs={epochs}\n[pool in]\nunits=2\nrole=input\n"
            "[pool out]\nunits=2\nrole=output\n[projection in -> out]\n"
        )
        return model

    def start_slow_sweep(self):
        app = self.open_page(self.write_small_model(epochs=150000))
        app.choose("Networks", 1)
        app.press("Run Sweep")
        app.expect(r"\d+ of 100 lesions done.*left\.")
        return app

    def test_closing_saves_a_sweep_under_way(self):
        app = self.start_slow_sweep()
        seen = int(app.expect(r"([1-9]\d*) of 100 lesions done.*")[1])
        app.key("ctrl+w")
        workspace = self.folder / "partial.basinz"
        app.save_on_leaving(workspace)
        app = self.open_page(workspace)
        kept = app.expect(r"Stopped with (\d+) of 100 lesions done\.|Click a point to list.*")[1]
        self.assertGreaterEqual(int(kept or 100), seen)

    def test_a_sweep_that_ends_behind_a_preview_is_kept(self):
        table = self.folder / "other.csv"
        table.write_text("name,a,b,c,d\nleft,1,0,1,0\nright,0,1,0,1\nboth,1,1,1,1\n")
        app = self.open_page(self.write_small_model(epochs=10))
        app.choose("Networks", 1)
        app.action("load-patterns")
        app.choose_file("Load", table)
        app.expect("Replace Patterns", "push button")
        app.action("run-sweep")
        app.expect("Click a point to list its trials.")
        app.press("Replace Patterns")
        app.expect_gone("Replace Patterns")
        workspace = self.folder / "both.basinz"
        app.key("ctrl+w")
        app.save_on_leaving(workspace)
        self.assertIn("both", harness.cli("test", workspace, "--untrained"))
        app = self.open_page(workspace)
        app.expect_figure("Lesion sweep", "over networks, n = 10")

    def test_searching_leaves_the_page(self):
        app = self.launch()
        app.key("ctrl+f")
        app.type("robin")
        app.action("page", "experiments")
        app.expect("Run Sweep", "push button")
        app.key("ctrl+f")
        app.expect(r"\d+ of \d+ right")

    def test_stops_and_resumes_while_training(self):
        app = self.start_slow_sweep()
        app.action("stop-sweep")
        app.expect(r"Stopped with \d+ of 100 lesions done\.")
        app.press("Resume")
        app.expect("Click a point to list its trials.")
        app.expect_figure("Lesion sweep", "over networks, n = 10")


if __name__ == "__main__":
    harness.main()
