"""The Experiments page, from setting up a sweep to opening one of its trials."""

import csv
import io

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
        for other in "typed", "again":
            for name in "trials.csv", "summary.csv", "methods.txt":
                theirs = (self.folder / other / name).read_bytes()
                self.assertEqual((exported / name).read_bytes(), theirs, f"{other}/{name}")

    def test_opens_a_trial_and_saves_the_results(self):
        app = self.open_page()
        self.run_naming(app)
        app.click("Lesion sweep", "image", across=0.6, down=0.85)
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

    def test_stops_and_resumes_while_training(self):
        model = self.folder / "small.basin"
        (self.folder / "small.pat").write_text(
            "a\nH 1 2 in 1 0\nT 2 1 out 0 1\nend\nb\nH 1 2 in 0 1\nT 2 1 out 1 0\nend\n"
        )
        model.write_text(
            "[model]\nformat=1\nkind=recurrent\nintervals=2\nticks-per-interval=2\n"
            "patterns=small.pat\n[training]\nepochs=150000\n[pool in]\nunits=2\nrole=input\n"
            "[pool out]\nunits=2\nrole=output\n[projection in -> out]\n"
        )
        app = self.open_page(model)
        app.choose("Networks", 1)
        app.press("Run Sweep")
        app.expect(r"\d+ of 100 lesions done.*left\.")
        app.action("stop-sweep")
        app.expect(r"Stopped with \d+ of 100 lesions done\.")
        app.press("Resume")
        app.expect("Click a point to list its trials.")
        app.expect_figure("Lesion sweep", "over networks, n = 10")


if __name__ == "__main__":
    harness.main()
