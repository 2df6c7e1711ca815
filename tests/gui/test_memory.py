"""The feedforward memories' own pages, and the shared ones with a memory open."""

from pathlib import Path

import harness

MODELS = Path(__file__).parents[2] / "data" / "models"


class Memories(harness.WindowTest):
    def open(self, name, page):
        app = self.launch(MODELS / name / f"{name}.basin")
        app.action("page", page)
        return app

    def test_playground(self):
        app = self.open("five-points", "demos")
        app.expect_figure("Playground", r"tangent prop: (98|99|100)%.*0\.31 ends at 0\.50")
        app.click("Playground", "image", across=0.64)
        app.expect_figure("Playground", r"start −0\.[3-6]\d ends at −0\.50")
        app.click("Playground", "image", across=0.79)
        app.expect_figure("Playground", r"ends at 0\.05")
        app.drag("Playground", "image", (0.279, 0.515), (0.3, 0.515))
        app.expect_figure("Playground", r"ends at 0\.1\d")
        app.choose("Network", 0)
        app.expect_figure("Playground", r"Plain MLP: [0-5]?\d%")

    def test_demos(self):
        app = self.open("mlp", "demos")
        app.press("Overfitting", None)
        app.expect_figure("Overfitting", r"MLP’s true error from 0\.[12]\d to 0\.[01]\d")
        app.press("Solvers", None)
        app.expect_figure("Solvers", "Many weights.*Rank: 8")
        app.choose("Problem", 1)
        app.expect_figure("Solvers", "One set of weights.*Rank: 21")
        app.press("Optimisers", None)
        app.expect_figure("Optimisers", r"whitened ones \(Conjugate gradient\)")
        app.press("Accuracy", None)
        app.expect_figure("Accuracy", r"number of symbols.*points: [1-9]")
        app.choose("Against", 2)
        app.expect_figure("Accuracy", r"amount of noise.*points: [1-9]")

    def test_symbols(self):
        app = self.open("symbols", "memory")
        app.expect_figure("Symbols", r"answers “cat”, with a cosine of 1\.00.*“cat”, at 0\.[45]")
        app.fill("Ask for", "subj")
        app.expect_figure("Symbols", "answers “dog”")
        app.fill("Structure", "zebra*subj +")
        app.expect_figure("Symbols", "missing at the end")
        app.fill("Structure", "zebra*subj + cat*obj")
        app.expect_figure("Symbols", "answers “zebra”")
        app.press("Tuning curves", None)
        app.expect_figure("Tuning curves", "neurons 1 to 10, of 2000")

    def test_spikes(self):
        app = self.open("spiking", "memory")
        app.expect_figure("Spikes", r"At 0 ms there have been 0 spikes. The mean latency is 1\d ms")
        app.action("step-tick")
        app.expect_figure("Spikes", "At 1 ms")
        app.action("step-interval")
        app.expect_figure("Spikes", r"At 50 ms there have been \d\d spikes")
        app.action("page", "network")
        app.expect_figure("Network", "“fish”")

    def test_own_views_follow_the_model(self):
        for name, title, text in [
            ("linear", "Solvers", "Samples: 8.*Rank: 8"),
            ("nef", "Tuning curves", "1 to 40, of 500"),
            ("tangent-prop", "Shifted pictures", r"0\.1\d with tangent prop, and 0\.2\d without"),
        ]:
            app = self.open(name, "memory")
            app.expect_figure(title, text)
            app.quit()

    def test_training(self):
        app = self.open("linear", "network")
        app.expect("24 of 24 right")
        app.press("New Weights")
        app.expect("0 of 24 right")
        app.action("train")
        app.expect("24 of 24 right")


if __name__ == "__main__":
    harness.main()
